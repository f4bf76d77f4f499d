# Finds nvcc, sets CUDPP_HAS_CUDA, and defines cudpp_embed_kernels() and cudpp_cuda_client().

set(CUDPP_HAS_CUDA OFF)
if(CUDPP_WITH_CUDA)
  find_program(CMAKE_CUDA_COMPILER nvcc HINTS ENV CUDA_PATH PATH_SUFFIXES bin PATHS /usr/local/cuda)
endif()

set(nvcc_version 0)
if(CUDPP_WITH_CUDA AND CMAKE_CUDA_COMPILER)
  execute_process(COMMAND ${CMAKE_CUDA_COMPILER} --version OUTPUT_VARIABLE nvcc_banner)
  string(REGEX REPLACE ".*release ([0-9.]+).*" "\\1" nvcc_version "${nvcc_banner}")
  if(nvcc_version VERSION_LESS 12.4)
    message(WARNING "cudpp needs nvcc 12.4 or later, but ${CMAKE_CUDA_COMPILER} is ${nvcc_version}")
  endif()
endif()

if(nvcc_version VERSION_GREATER_EQUAL 12.4)
  if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES)
    execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
      OUTPUT_VARIABLE local_gpus RESULT_VARIABLE query_status ERROR_QUIET)
    string(REPLACE "." "" local_gpus "${local_gpus}")
    string(REGEX MATCHALL "[0-9]+" local_gpus "${local_gpus}")
    list(REMOVE_DUPLICATES local_gpus)
    if(NOT query_status EQUAL 0 OR NOT local_gpus)
      set(local_gpus 75-virtual 90)
    endif()
    set(CMAKE_CUDA_ARCHITECTURES "${local_gpus}" CACHE STRING "The GPUs to build for")
  endif()
  # Programs beside the library need no PTX for older GPUs, which would double their build time.
  set(CUDPP_CLIENT_ARCHITECTURES ${CMAKE_CUDA_ARCHITECTURES})
  list(FILTER CUDPP_CLIENT_ARCHITECTURES EXCLUDE REGEX "-virtual$")
  if(NOT CUDPP_CLIENT_ARCHITECTURES)
    set(CUDPP_CLIENT_ARCHITECTURES ${CMAKE_CUDA_ARCHITECTURES})
  endif()
  enable_language(CUDA)
  find_package(CUDAToolkit REQUIRED)
  set(CUDPP_HAS_CUDA ON)
  message(STATUS "cudpp: building GPU code for ${CMAKE_CUDA_ARCHITECTURES}")
else()
  message(STATUS "cudpp: building the CPU back end alone (no usable nvcc, or CUDPP_WITH_CUDA off)")
endif()

# CMake before 3.25.2 does not know this flag.
set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20)
set(CMAKE_CUDA_STANDARD 20)
set(CUDPP_NVCC_OPTIONS --expt-relaxed-constexpr)
if(CUDPP_WERROR)
  list(APPEND CUDPP_NVCC_OPTIONS --Werror=all-warnings)
endif()

# Makes a target a CUDA runtime client of the library, in that C++ standard.
function(cudpp_cuda_client target standard)
  set_target_properties(${target} PROPERTIES
    CUDA_ARCHITECTURES "${CUDPP_CLIENT_ARCHITECTURES}" CUDA_STANDARD ${standard})
  target_compile_options(${target} PRIVATE ${CUDPP_NVCC_OPTIONS})
  target_link_libraries(${target} PRIVATE cudpp)
endfunction()

# Adds to a target the definition of embedded_images(), with a fatbin for each module listed.
# Multiplies are not fused with adds, so that a sequence has the same bits as on the CPU.
function(cudpp_embed_kernels target)
  set(targets)
  foreach(architecture IN LISTS CMAKE_CUDA_ARCHITECTURES)
    if(NOT architecture MATCHES "^([0-9]+)(-real|-virtual)?$")
      message(FATAL_ERROR "cudpp takes CMAKE_CUDA_ARCHITECTURES as numbers, not ${architecture}")
    endif()
    if(NOT CMAKE_MATCH_2 STREQUAL "-virtual")
      list(APPEND targets -gencode=arch=compute_${CMAKE_MATCH_1},code=sm_${CMAKE_MATCH_1})
    endif()
    if(NOT CMAKE_MATCH_2 STREQUAL "-real")
      list(APPEND targets -gencode=arch=compute_${CMAKE_MATCH_1},code=compute_${CMAKE_MATCH_1})
    endif()
  endforeach()

  set(includes "")
  set(entries "")
  foreach(module IN LISTS ARGN)
    set(source ${PROJECT_SOURCE_DIR}/src/kernels/${module}.cu)
    add_custom_command(OUTPUT ${module}_image.inc
      COMMAND ${CMAKE_CUDA_COMPILER} -std=c++20 --fmad=false ${CUDPP_NVCC_OPTIONS} ${targets}
        -I${PROJECT_SOURCE_DIR}/src -Xfatbin=-compress-all -MD -MF ${module}.d
        -MT ${module}_image.inc --fatbin -o ${module}.fatbin ${source}
      COMMAND ${CUDAToolkit_BIN_DIR}/bin2c --const --static --type longlong --name ${module}_image
        ${module}.fatbin > ${module}_image.inc
      DEPENDS ${source}
      DEPFILE ${module}.d
      BYPRODUCTS ${module}.fatbin
      COMMENT "Compiling the ${module} kernels")
    target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${module}_image.inc)
    string(APPEND includes "#include \"${module}_image.inc\"\n")
    string(APPEND entries "      {\"${module}\", ${module}_image},\n")
  endforeach()
  configure_file(${PROJECT_SOURCE_DIR}/cmake/images.cpp.in images.cpp @ONLY)
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/images.cpp)
endfunction()
