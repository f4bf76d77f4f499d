# A stand-in for the CUDA driver, with the real kernel sources compiled as C++. A program that links
# it has libcuda.so.1 loaded already, so that is the one the library finds.
set(driver arrays.cpp client_code.cpp contexts.cpp driver.cpp graphics.cpp graphs.cpp green_contexts.cpp
  kernel_registry.cpp kernels.cpp machine.cpp memory.cpp nvrtc.cpp streams.cpp)
add_library(cudpp_emulator SHARED ${driver} scheduler.cpp)
set_source_files_properties(${driver} PROPERTIES UNITY_GROUP driver)
set(includes "")
set(entries "")
foreach(module IN LISTS CUDPP_KERNEL_MODULES)
  set(source ${PROJECT_SOURCE_DIR}/src/kernels/${module}.cu)
  set_source_files_properties(${source} PROPERTIES LANGUAGE CXX)
  target_sources(cudpp_emulator PRIVATE ${source})
  string(APPEND entries "      {\"${module}\", \"${module}\"},\n")
endforeach()
target_include_directories(cudpp_emulator PUBLIC include .. ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(cudpp_emulator PRIVATE Boost::context ${CMAKE_DL_LIBS})
set(compile "'${CMAKE_CXX_COMPILER}' -std=c++20 -Og -shared -fPIC -fvisibility-inlines-hidden")
foreach(folder ${CMAKE_CURRENT_SOURCE_DIR}/include ${CMAKE_CURRENT_SOURCE_DIR}/.. ${PROJECT_SOURCE_DIR}/src)
  string(APPEND compile " '-I${folder}'")
endforeach()
file(CONFIGURE OUTPUT emulator_paths.hpp CONTENT "#define EMULATOR_COMPILE \"${compile}\"
#define EMULATOR_FOLDER \"${CMAKE_CURRENT_BINARY_DIR}\"\n")
target_include_directories(cudpp_emulator PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_options(cudpp_emulator PRIVATE -fno-semantic-interposition)
target_link_options(cudpp_emulator PRIVATE LINKER:-Bsymbolic-functions)
set_target_properties(cudpp_emulator PROPERTIES
  UNITY_BUILD_MODE GROUP OUTPUT_NAME cuda SOVERSION 1 LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

# In place of each fatbin, the name of its module.
configure_file(${PROJECT_SOURCE_DIR}/cmake/images.cpp.in images.cpp @ONLY)
add_library(cudpp_emulated_images OBJECT ${CMAKE_CURRENT_BINARY_DIR}/images.cpp)
target_include_directories(cudpp_emulated_images PRIVATE ${PROJECT_SOURCE_DIR}/src)
