#include "call.hpp"
#include "owned.hpp"

using namespace cudpp::python;

NB_MODULE(_core, module) {
  // A Framework and its Library refer to each other, and are meant to last.
  nb::set_leak_warnings(false);

  // NumPy's is both of these, and PyTorch raises the second.
  const nb::tuple bases =
      nb::make_tuple(nb::handle(PyExc_ValueError), nb::handle(PyExc_IndexError));
  const nb::exception<AxisError> axis_error(module, "AxisError", bases);

  const nb::exception<OutOfMemory> out_of_memory(module, "OutOfMemoryError", PyExc_MemoryError);

  nb::class_<Framework> framework(module, "Framework");
  framework.def(nb::init<nb::handle>());
  define_verbs(framework);
  define_hash_table(framework);
  define_matrix(module, framework);
  const nb::class_<Owned> owned(module, "Owned");
  define_kernels(module, framework);
  define_operators(module, framework);
  define_textures(module, framework);

  nb::list type_names;
  for (const Type& type : kTypes) type_names.append(type.name);
  module.attr("TYPE_NAMES") = nb::tuple(type_names);
  module.attr("VERSION") = cudppGetVersion();
  module.attr("MOST_PLANS") = kMostPlans;
  module.def("cached_plans", cached_plans);
}
