# Client code that the demo, the benchmark and the tests share. It uses only the public headers.
add_library(cudpp_support INTERFACE)
target_include_directories(cudpp_support INTERFACE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
