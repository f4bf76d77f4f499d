# The suite as libraries, less the subjects in `left_out`, and cudpp_add_test().

add_library(cudpp_test_setup INTERFACE)
target_include_directories(cudpp_test_setup INTERFACE
  . ${CMAKE_CURRENT_BINARY_DIR} ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(cudpp_test_setup INTERFACE cudpp_support GTest::gmock ${CMAKE_DL_LIBS})

# cudpp_build_as_tests(TARGET [OPTION...])
# Tests take longer to build than to run, so they are compiled several files at a time and, unless
# an option says otherwise, without optimisation.
function(cudpp_build_as_tests target)
  target_link_libraries(${target} PRIVATE cudpp_test_setup)
  target_compile_options(${target} PRIVATE -O0 ${ARGN})
  if(NOT DEFINED CMAKE_UNITY_BUILD)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON)
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD_BATCH_SIZE 12)
endfunction()

# cudpp_add_test_objects(TARGET PATTERNS [OPTION...])
function(cudpp_add_test_objects target patterns)
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  foreach(subject IN LISTS left_out)
    list(FILTER sources EXCLUDE REGEX "/${subject}_test.cpp$")
  endforeach()
  add_library(${target} OBJECT ${sources})
  cudpp_build_as_tests(${target} ${ARGN})
endfunction()

list(JOIN CUDPP_PRIMITIVES "\", \"" names)
file(CONFIGURE OUTPUT primitive_names.hpp CONTENT "#define CUDPP_PRIMITIVE_NAMES \"${names}\"\n")

# The sanitizers triple the build time, so they watch only tests that compile the library's headers.
set(unwatched -fno-sanitize=all)
cudpp_add_test_objects(cudpp_harness harness/*.cpp -O2 ${unwatched})
cudpp_add_test_objects(cudpp_cases primitives/*_case.cpp -O1 ${unwatched})
cudpp_add_test_objects(cudpp_primitive_tests primitives/*_test.cpp ${unwatched})
cudpp_add_test_objects(cudpp_contract_tests contracts/*_test.cpp ${unwatched})
cudpp_add_test_objects(cudpp_driver_tests driver/*_test.cpp ${unwatched})
cudpp_add_test_objects(cudpp_cpp_tests cpp/*.cpp)
set_target_properties(cudpp_cpp_tests PROPERTIES CXX_STANDARD 17)  # The oldest that is promised.
set_source_files_properties(cpp/wrong_types.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_library(cudpp_test_main STATIC harness/program/main.cpp)
cudpp_build_as_tests(cudpp_test_main ${unwatched})

# The optimised objects come first, since the linker keeps the first copy of a template.
set(described cudpp_harness cudpp_cases cudpp_primitive_tests cudpp_matrix_shapes cudpp_test_main)
# The one suite that runs on the CPU, on the emulator and on a GPU.
set(suite ${described} cudpp_contract_tests cudpp_driver_tests cudpp_cpp_tests)

set(CUDPP_TEST_DATA ${PROJECT_SOURCE_DIR}/../shared CACHE PATH
  "A folder with CUDPP 1.1.1's rand/md5_regression_N.dat and sample matrices/; optional")

function(cudpp_add_test name program)
  add_test(NAME ${name} COMMAND ${program})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77
    ENVIRONMENT "CUDPP_TEST_DATA=${CUDPP_TEST_DATA};CUDPP_CACHE_HOME=${PROJECT_BINARY_DIR};${ARGN}")
endfunction()
