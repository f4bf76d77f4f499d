# Options for every C and C++ target of this project.

set(cudpp_options -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wsign-conversion
  # Fusing a multiply with an add would make float results depend on the processor.
  -ffp-contract=off)
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  list(APPEND cudpp_options -O3)  # The parent project has chosen nothing.
endif()
if(CMAKE_SIZEOF_VOID_P EQUAL 4)
  # x87 would round floats differently. Counts are 64-bit, but are checked to fit the address space.
  list(APPEND cudpp_options -msse2 -mfpmath=sse -Wno-conversion -Wno-sign-conversion)
endif()
if(MINGW)
  # GCC spills AVX vectors with aligned moves, but cannot align Windows' stack for them (bug 54412).
  list(APPEND cudpp_options -Wa,-muse-unaligned-vector-move -Wa,-mbig-obj)
  add_link_options(-static)
endif()
if(CUDPP_WERROR)
  list(APPEND cudpp_options -Werror)
endif()
if(CUDPP_SANITIZE)
  list(APPEND cudpp_options -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
endif()
add_compile_options("$<$<COMPILE_LANGUAGE:C,CXX>:${cudpp_options}>")
