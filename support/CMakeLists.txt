# Client code that the demo, the benchmark and the tests share. It uses only the public headers.
add_library(cudpp_support INTERFACE)
target_include_directories(cudpp_support INTERFACE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)

find_package(Threads REQUIRED)
add_library(cudpp_matrix_shapes STATIC EXCLUDE_FROM_ALL matrix_shapes.cpp)
target_link_libraries(cudpp_matrix_shapes PUBLIC cudpp_support Threads::Threads)
