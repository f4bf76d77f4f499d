find_package(benchmark CONFIG QUIET)
find_package(CLI11 CONFIG QUIET)
find_package(Eigen3 3.4 CONFIG QUIET)
find_package(fmt 9 CONFIG QUIET)
find_package(hwy CONFIG QUIET)
find_package(OpenMP QUIET COMPONENTS CXX)
find_package(TBB CONFIG QUIET)
if(NOT benchmark_FOUND OR NOT CLI11_FOUND OR NOT fmt_FOUND OR NOT hwy_FOUND OR NOT TBB_FOUND
    OR NOT Eigen3_FOUND OR NOT OpenMP_FOUND)
  message(STATUS "cudpp: leaving out the benchmark, which needs Google Benchmark, CLI11, Eigen 3.4, "
    "fmt 9, Highway, OpenMP and oneTBB; `make bench` installs them")
  return()
endif()

set(CUDPP_CCCL_DIR "" CACHE PATH "A checkout of CCCL to benchmark against, in place of the toolkit's")

add_executable(cudpp-bench main.cpp cases.cpp chart.cpp host_costs.cpp key_file.cpp measure.cpp
  options.cpp platform.cpp table.cpp trial.cpp)
target_link_libraries(cudpp-bench PRIVATE
  cudpp cudpp_support benchmark::benchmark CLI11::CLI11 fmt::fmt-header-only hwy::hwy_contrib
  cudpp_matrix_shapes Eigen3::Eigen OpenMP::OpenMP_CXX TBB::tbb)
target_compile_definitions(cudpp-bench PRIVATE
  CUDPP_VERSION_TEXT="${PROJECT_VERSION}" CUDPP_BENCH_HAS_CUDA=$<BOOL:${CUDPP_HAS_CUDA}>)
foreach(primitive IN LISTS CUDPP_PRIMITIVES)
  target_sources(cudpp-bench PRIVATE ${primitive}_bench.cpp)
endforeach()

if(CUDPP_HAS_CUDA)
  add_library(cudpp_bench_peers STATIC gpu.cu)
  list(TRANSFORM CUDPP_PRIMITIVES APPEND _bench.cu OUTPUT_VARIABLE peers)
  if(CMAKE_UNITY_BUILD)  # CMake before 3.31 leaves CUDA out of it.
    list(TRANSFORM peers REPLACE "(.+)" "#include \"bench/\\1\"\n")
    string(JOIN "" includes ${peers})
    set(peers ${CMAKE_CURRENT_BINARY_DIR}/all_peers.cu)
    file(CONFIGURE OUTPUT ${peers} CONTENT "${includes}")
  endif()
  target_sources(cudpp_bench_peers PRIVATE ${peers})
  cudpp_cuda_client(cudpp_bench_peers 20)
  target_link_libraries(cudpp_bench_peers PRIVATE cudpp_support CUDA::cusparse CUDA::curand)
  if(CUDPP_CCCL_DIR)
    if(NOT EXISTS ${CUDPP_CCCL_DIR}/cub/cub/cub.cuh)
      message(FATAL_ERROR "CUDPP_CCCL_DIR (${CUDPP_CCCL_DIR}) has no cub/cub/cub.cuh")
    endif()
    target_include_directories(cudpp_bench_peers BEFORE PRIVATE
      ${CUDPP_CCCL_DIR}/cub ${CUDPP_CCCL_DIR}/thrust ${CUDPP_CCCL_DIR}/libcudacxx/include)
  endif()
  target_link_libraries(cudpp-bench PRIVATE cudpp_bench_peers)
endif()
