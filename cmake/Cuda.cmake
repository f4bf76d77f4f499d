# Finds nvcc, sets CUDPP_HAS_CUDA, and defines cudpp_embed_kernels().
# The library runs nvcc by itself and leaves CMake's CUDA language alone. So a project that includes
# it keeps its own CUDA settings, and the same fatbins go into a cross-built DLL.

set(CUDPP_HAS_CUDA OFF)
if(CUDPP_WITH_CUDA AND CMAKE_SIZEOF_VOID_P EQUAL 8)
  if(CMAKE_CUDA_COMPILER MATCHES "nvcc[^/]*$")
    set(CUDPP_NVCC ${CMAKE_CUDA_COMPILER})
  else()
    find_program(CUDPP_NVCC nvcc HINTS ENV CUDA_PATH PATH_SUFFIXES bin PATHS /usr/local/cuda)
  endif()
  if(CUDPP_NVCC)
    execute_process(COMMAND ${CUDPP_NVCC} --version OUTPUT_VARIABLE nvcc_banner)
    string(REGEX REPLACE ".*release ([0-9.]+).*" "\\1" nvcc_version "${nvcc_banner}")
    # 12.4's ptxas puts a warp reduction in the wrong half of a register pair, which spoils sorts.
    if(nvcc_version VERSION_GREATER_EQUAL 12.8)
      set(CUDPP_HAS_CUDA ON)
    else()
      message(WARNING "cudpp needs nvcc 12.8 or later, but ${CUDPP_NVCC} is ${nvcc_version}")
    endif()
  endif()
endif()

if(NOT CUDPP_HAS_CUDA AND CUDPP_WITH_CUDA STREQUAL "REQUIRED")
  message(FATAL_ERROR "cudpp: this build needs nvcc 12.8 or later; "
    "-DCUDPP_WITH_CUDA=OFF builds the CPU back end alone")
elseif(NOT CUDPP_HAS_CUDA)
  message(STATUS "cudpp: building the CPU back end alone "
    "(no usable nvcc, a 32-bit target, or CUDPP_WITH_CUDA off)")
  return()
endif()

include(${CMAKE_CURRENT_LIST_DIR}/Architectures.cmake)
cudpp_choose_architectures(CUDPP_ARCHITECTURES "${CMAKE_CUDA_ARCHITECTURES}")
message(STATUS "cudpp: building GPU code for ${CUDPP_ARCHITECTURES}")

# Where nvcc says that it lives, since the program that was found may be a link or a wrapper.
execute_process(COMMAND ${CUDPP_NVCC} --dryrun -E -x cu nothing ERROR_VARIABLE nvcc_steps)
string(REGEX REPLACE ".* _HERE_=([^\n]*).*" "\\1" nvcc_folder "${nvcc_steps}")
find_program(CUDPP_BIN2C bin2c HINTS ${nvcc_folder} REQUIRED)
if(NOT WIN32)
  find_path(CUDPP_NVTX_DIR nvtx3/nvToolsExt.h HINTS ${nvcc_folder}/..
    PATH_SUFFIXES include targets/${CMAKE_SYSTEM_PROCESSOR}-linux/include)
endif()

set(CUDPP_NVCC_OPTIONS --expt-relaxed-constexpr)
if(CUDPP_WERROR)
  list(APPEND CUDPP_NVCC_OPTIONS --Werror=all-warnings)
endif()

# Adds to a target the definition of embedded_images(), with a fatbin for each module listed.
# Multiplies are not fused with adds, so that a sequence has the same bits as on the CPU.
function(cudpp_embed_kernels target)
  set(options -std=c++20 --fmad=false ${CUDPP_NVCC_OPTIONS} -Xfatbin=-compress-all)
  if(CMAKE_CUDA_HOST_COMPILER)
    list(APPEND options -ccbin=${CMAKE_CUDA_HOST_COMPILER})
  endif()
  foreach(architecture IN LISTS CUDPP_ARCHITECTURES)
    string(REGEX MATCH "^[^-]+" number ${architecture})
    if(NOT architecture MATCHES "-virtual$")
      list(APPEND options -gencode=arch=compute_${number},code=sm_${number})
    endif()
    if(NOT architecture MATCHES "-real$")
      list(APPEND options -gencode=arch=compute_${number},code=compute_${number})
    endif()
  endforeach()

  set(includes "")
  set(entries "")
  foreach(module IN LISTS ARGN)
    set(source ${PROJECT_SOURCE_DIR}/src/kernels/${module}.cu)
    add_custom_command(OUTPUT ${module}_image.inc
      COMMAND ${CUDPP_NVCC} ${options} -I${PROJECT_SOURCE_DIR}/src -MD -MF ${module}.d
        -MT ${module}_image.inc --fatbin -o ${module}.fatbin ${source}
      COMMAND ${CUDPP_BIN2C} --const --static --type longlong --name ${module}_image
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
