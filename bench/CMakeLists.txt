find_package(benchmark CONFIG QUIET)
find_package(CLI11 CONFIG QUIET)
find_package(Eigen3 3.4 CONFIG QUIET)
find_package(fmt 9 CONFIG QUIET)
find_package(hwy CONFIG QUIET)
find_package(nlohmann_json CONFIG QUIET)
find_package(OpenMP QUIET COMPONENTS CXX)
find_package(TBB CONFIG QUIET)
if(TARGET cudpp_transports AND CLI11_FOUND AND fmt_FOUND)
  add_executable(cudpp-dist-bench ranks/main.cpp)
  target_link_libraries(cudpp-dist-bench PRIVATE
    cudpp_dist cudpp_transports cudpp_support CLI11::CLI11 fmt::fmt-header-only)
endif()

if(fmt_FOUND)
  add_executable(cudpp-plan-bench planning/main.cpp)
  target_link_libraries(cudpp-plan-bench PRIVATE cudpp cudpp_support fmt::fmt-header-only)
  target_compile_definitions(cudpp-plan-bench PRIVATE CUDPP_BENCH_HAS_CUDA=0)
endif()

find_library(CUDPP_DIVSUFSORT divsufsort)
if(NOT benchmark_FOUND OR NOT CLI11_FOUND OR NOT fmt_FOUND OR NOT hwy_FOUND OR NOT TBB_FOUND
    OR NOT Eigen3_FOUND OR NOT nlohmann_json_FOUND OR NOT OpenMP_FOUND OR NOT CUDPP_DIVSUFSORT)
  message(STATUS "cudpp: leaving out the benchmark, which needs Google Benchmark, CLI11, Eigen 3.4, "
    "fmt 9, Highway, libdivsufsort, nlohmann/json, OpenMP and oneTBB; `make bench` installs them")
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp harness/*.cpp primitives/*.cpp report/*.cpp)
# CUDPP 2.3's functions have the names of the main library's, so another library must call them.
list(FILTER sources EXCLUDE REGEX "/harness/cudpp2.cpp$")
add_library(cudpp_bench_v2 SHARED harness/cudpp2.cpp)
target_link_libraries(cudpp_bench_v2 PRIVATE cudpp2 cudpp_support)

add_executable(cudpp-bench ${sources})
target_link_libraries(cudpp-bench PRIVATE
  cudpp cudpp_bench_v2 ${CUDPP_DIVSUFSORT}
  cudpp_support benchmark::benchmark CLI11::CLI11 fmt::fmt-header-only hwy::hwy_contrib
  cudpp_matrix_shapes Eigen3::Eigen nlohmann_json::nlohmann_json OpenMP::OpenMP_CXX TBB::tbb)
target_compile_definitions(cudpp-bench PRIVATE
  CUDPP_VERSION_TEXT="${PROJECT_VERSION}" CUDPP_BENCH_HAS_CUDA=$<BOOL:${CUDPP_HAS_CUDA}>
  CUDPP_BENCH_CPU_PEERS="oneTBB ${TBB_VERSION}, Highway ${hwy_VERSION}, Eigen ${Eigen3_VERSION}")

# For a run that only checks results. It is not cached, so the next build optimises the peers again.
if(DEFINED ENV{CUDPP_BENCH_UNOPTIMISED})
  target_compile_options(cudpp-bench PRIVATE -O0)
  string(REPLACE -O3 -O0 CMAKE_CUDA_FLAGS_RELEASE "${CMAKE_CUDA_FLAGS_RELEASE}")
endif()

set(CUDPP_CCCL_DIR "" CACHE PATH
  "A checkout or include folder of CCCL to benchmark against, as well as the toolkit's")
if(CUDPP_HAS_CUDA)
  include(GpuPeers.cmake)
endif()
