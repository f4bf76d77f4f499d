# Writes to OUTPUT the definition of embedded_headers(): the text of each file in SOURCE/kernels/user/
# and of all that those include.
cmake_minimum_required(VERSION 3.25)

file(GLOB waiting RELATIVE ${SOURCE} ${SOURCE}/kernels/user/*.cuh)
set(names "")
set(entries "")
while(waiting)
  list(POP_FRONT waiting name)
  if(name IN_LIST names)
    continue()
  endif()
  list(APPEND names ${name})
  file(READ ${SOURCE}/${name} text)
  string(APPEND entries "      {\"${name}\", R\"cudpp(${text})cudpp\"},\n")
  file(STRINGS ${SOURCE}/${name} included REGEX "^#include \"")
  list(TRANSFORM included REPLACE "^#include \"([^\"]+)\".*" "\\1")
  list(APPEND waiting ${included})
endwhile()

file(WRITE ${OUTPUT} "#include \"driver/compiler/compiler.hpp\"

std::span<const cudpp::driver::Header> cudpp::driver::embedded_headers() {
  static constexpr Header kHeaders[] = {
${entries}  };
  return kHeaders;
}
")
