add_executable(cudpp-demo demo.cpp)
target_link_libraries(cudpp-demo PRIVATE cudpp cudpp_support)

add_executable(cudpp-simple simple.c)
target_link_libraries(cudpp-simple PRIVATE cudpp)

add_subdirectory(spmv)
