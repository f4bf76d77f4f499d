# Options for every C and C++ target of this project.

set(cudpp_options -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wsign-conversion
  # Fusing a multiply with an add would make float results depend on the processor.
  -ffp-contract=off)
if(CUDPP_WERROR)
  list(APPEND cudpp_options -Werror)
endif()
if(CUDPP_SANITIZE)
  list(APPEND cudpp_options -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
endif()
add_compile_options("$<$<COMPILE_LANGUAGE:C,CXX>:${cudpp_options}>")
