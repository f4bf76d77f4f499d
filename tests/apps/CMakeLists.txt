# Each of the examples checks its own result, or prints a known one.
cudpp_add_test(example.c cudpp-simple)
cudpp_add_test(example.c++ cudpp-simple-cpp)
cudpp_add_test(example.records cudpp-records)
cudpp_add_test(example.group-by cudpp-group-by)
cudpp_add_test(example.hash-join cudpp-hash-join)
foreach(name bounding-box matrix-products texture)
  cudpp_add_test(example.${name} cudpp-${name})
  set_tests_properties(example.${name} PROPERTIES RESOURCE_LOCK device)
endforeach()
add_test(NAME device-list COMMAND cudpp-demo --devices)
set_tests_properties(example.c PROPERTIES PASS_REGULAR_EXPRESSION "^0 3 4 8 9 14 23 25 \n$")
set_tests_properties(example.c++ PROPERTIES PASS_REGULAR_EXPRESSION "^20 30 10 \n$")
set_tests_properties(device-list PROPERTIES
  PASS_REGULAR_EXPRESSION "CUDA driver: .*: CPU, .*Memory +[0-9.]+ GiB.*GB/s in a measured copy\n$")
set_tests_properties(example.c example.c++ example.records example.group-by example.hash-join
  PROPERTIES RESOURCE_LOCK device)
add_custom_target(cudpp_examples ALL)
add_dependencies(cudpp_examples cudpp-demo cudpp-group-by cudpp-hash-join cudpp-bounding-box
  cudpp-matrix-products cudpp-texture cudpp-records
  cudpp-simple cudpp-simple-cpp)
if(CUDPP_HAS_CUDA)
  foreach(example neighbours modern-neighbours conjugate-gradients page-rank)
    cudpp_add_test(example.${example} cudpp-${example})
    set_tests_properties(example.${example} PROPERTIES RESOURCE_LOCK device)
    add_dependencies(cudpp_examples cudpp-${example})
  endforeach()
endif()

if(NOT TARGET cudpp-spmv AND NOT TARGET cudpp-blur)
  return()
endif()

# It runs the apps that lie beside it.
add_executable(cudpp-app-tests)
target_link_libraries(cudpp-app-tests PRIVATE GTest::gtest_main)
cudpp_build_as_tests(cudpp-app-tests ${unwatched})
target_compile_definitions(cudpp-app-tests PRIVATE CUDPP_APPS_SANITIZED=$<BOOL:${CUDPP_SANITIZE}>)

if(TARGET cudpp-spmv)
  target_sources(cudpp-app-tests PRIVATE
    output_file_test.cpp spmv_matrix_test.cpp spmv_program_test.cpp spmv_vector_test.cpp)
  target_link_libraries(cudpp-app-tests PRIVATE cudpp_app_common cudpp_spmv_files)
  add_dependencies(cudpp-app-tests cudpp-spmv)
  cudpp_add_test(spmv-program cudpp-app-tests GTEST_FILTER=-Blur.*)
  set_tests_properties(spmv-program PROPERTIES RESOURCE_LOCK device)
endif()

if(TARGET cudpp-blur)
  find_package(PNG REQUIRED QUIET)
  target_sources(cudpp-app-tests PRIVATE blur_test.cpp)
  target_link_libraries(cudpp-app-tests PRIVATE PNG::PNG ZLIB::ZLIB)
  add_dependencies(cudpp-app-tests cudpp-blur)
  cudpp_add_test(blur-program cudpp-app-tests GTEST_FILTER=Blur.*)
  set_tests_properties(blur-program PROPERTIES RESOURCE_LOCK device)
endif()
