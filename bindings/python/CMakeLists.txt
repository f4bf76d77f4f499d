# The extension module. `pip install` puts it in a wheel; any other build leaves a whole package in
# its folder python/, for the tests.

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
unset(nanobind_DIR CACHE)  # It may be another Python's.

get_directory_property(own_options COMPILE_OPTIONS)
set_directory_properties(PROPERTIES COMPILE_OPTIONS "")  # nanobind's sources would not pass them.
find_package(nanobind CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS core/*.cpp)
nanobind_add_module(_core STABLE_ABI NOMINSIZE NB_SUPPRESS_WARNINGS NB_DOMAIN cudpp ${sources})
# The fields that a designated initialiser leaves out are zero, which is the C API's default.
target_compile_options(_core PRIVATE "${own_options}" -Wno-missing-field-initializers)
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set_target_properties(_core PROPERTIES UNITY_BUILD ON)
endif()

if(SKBUILD)
  # Hidden inside the module, it cannot clash with another copy of the library in the process.
  target_link_libraries(_core PRIVATE cudpp_static)
  target_link_options(_core PRIVATE LINKER:--exclude-libs,ALL)
  # There pip puts NVRTC, which the library loads by its name.
  set_target_properties(_core PROPERTIES
    INSTALL_RPATH "$ORIGIN/../nvidia/cu13/lib;$ORIGIN/../nvidia/cuda_nvrtc/lib")
  install(TARGETS _core LIBRARY DESTINATION cudpp)
else()
  # Shared, so that the tests can put an emulated library in its place.
  target_link_libraries(_core PRIVATE cudpp)
  set(package ${PROJECT_BINARY_DIR}/python/cudpp)
  set_target_properties(_core PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${package})
  file(MAKE_DIRECTORY ${package})
  file(GLOB parts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/cudpp cudpp/*)
  list(REMOVE_ITEM parts __pycache__)
  foreach(part IN LISTS parts)
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/cudpp/${part} ${package}/${part} SYMBOLIC)
  endforeach()
endif()
