# Turns on CMake's CUDA language for the apps, tests and benchmark, and defines cudpp_cuda_client().

# They need no PTX for older GPUs, which would double their build time.
set(CMAKE_CUDA_ARCHITECTURES ${CUDPP_ARCHITECTURES})
list(FILTER CMAKE_CUDA_ARCHITECTURES EXCLUDE REGEX "-virtual$")
if(NOT CMAKE_CUDA_ARCHITECTURES)
  set(CMAKE_CUDA_ARCHITECTURES ${CUDPP_ARCHITECTURES})
endif()
set(CMAKE_CUDA_COMPILER ${CUDPP_NVCC} CACHE FILEPATH "nvcc")
enable_language(CUDA)
find_package(CUDAToolkit REQUIRED)

# CMake before 3.25.2 does not know this flag.
set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20)

# Makes a target a CUDA runtime client of the library, in that C++ standard.
function(cudpp_cuda_client target standard)
  set_target_properties(${target} PROPERTIES CUDA_STANDARD ${standard})
  target_compile_options(${target} PRIVATE ${CUDPP_NVCC_OPTIONS})
  target_link_libraries(${target} PRIVATE cudpp)
endfunction()
