if(WIN32)
  include(windows/Windows.cmake)
  return()
endif()

find_package(GTest 1.12 CONFIG QUIET)
find_package(Boost 1.74 CONFIG QUIET COMPONENTS context)
find_package(OpenGL QUIET COMPONENTS EGL)
if(NOT TARGET GTest::gmock OR NOT TARGET Boost::context OR NOT OPENGL_EGL_INCLUDE_DIR
    OR NOT OPENGL_INCLUDE_DIR)
  message(STATUS "cudpp: leaving out the tests, which need GoogleTest, GoogleMock, Boost.Context "
    "and the headers of EGL and OpenGL; `make test` installs them")
  return()
endif()

add_subdirectory(emulator)

include(Suite.cmake)

# The client's kernels that the suite loads.
configure_file(harness/user_kernels.ptx ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/user_kernels.ptx COPYONLY)
if(CUDPP_HAS_CUDA)
  string(REGEX MATCH "[0-9]+" architecture "${CMAKE_CUDA_ARCHITECTURES}")
  foreach(form cubin fatbin)
    set(image ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/user_kernels.${form})
    add_custom_command(OUTPUT ${image} DEPENDS harness/user_kernels.ptx
      COMMAND ${CUDPP_NVCC} -arch=sm_${architecture} --${form} -o ${image}
        ${CMAKE_CURRENT_SOURCE_DIR}/harness/user_kernels.ptx)
    target_sources(cudpp_driver_tests PRIVATE ${image})
  endforeach()
endif()

add_executable(cudpp-tests harness/program/egl_renderer.cpp)
target_link_libraries(cudpp-tests PRIVATE ${suite} cudpp)

set(emulated_library cudpp_emulator cudpp_emulated_images cudpp_host)
cudpp_add_test_objects(cudpp_emulated_tests emulated/*.cpp)
target_include_directories(cudpp_emulated_tests BEFORE PRIVATE emulator/include)
set_source_files_properties(emulated/look_back_test.cpp PROPERTIES COMPILE_OPTIONS -O2)  # A kernel.
# These call the library's insides, which the shared library hides.
cudpp_add_test_objects(cudpp_step_tests steps/*_test.cpp)
add_executable(cudpp-step-tests)
target_link_libraries(cudpp-step-tests PRIVATE cudpp_harness cudpp_cases cudpp_step_tests
  cudpp_matrix_shapes cudpp_test_main cudpp_static)
add_executable(cudpp-emulator-tests)
target_link_libraries(cudpp-emulator-tests PRIVATE ${emulated_library} ${suite} cudpp_emulated_tests
  cudpp_step_tests)

# These two link the primitives' tests for the descriptions in them, and are run with a filter.
add_executable(cudpp-thread-tests EXCLUDE_FROM_ALL contracts/threads_test.cpp)
target_link_libraries(cudpp-thread-tests PRIVATE ${described} cudpp_test_setup cudpp)
add_executable(cudpp-failure-tests emulated/programs/failure_test.cpp harness/program/failing_new.cpp)
target_link_libraries(cudpp-failure-tests PRIVATE ${emulated_library} ${described})

# These need a fresh process for each case, since the back end is chosen once.
add_executable(cudpp-startup-tests emulated/programs/startup_test.cpp)
target_link_libraries(cudpp-startup-tests PRIVATE
  ${emulated_library} cudpp_harness GTest::gtest_main)

add_executable(cudpp-unloading-client clients/unloading_client.c)
target_include_directories(cudpp-unloading-client PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(cudpp-unloading-client PRIVATE ${CMAKE_DL_LIBS})
add_dependencies(cudpp-unloading-client cudpp)

add_executable(cudpp-cpu-only-tests emulated/programs/cpu_only_test.cpp ../src/driver/cuda/no_images.cpp)
target_link_libraries(cudpp-cpu-only-tests PRIVATE
  cudpp_emulator cudpp_host GTest::gtest_main)

add_executable(cudpp-compiler-tests compiler/disk_cache_test.cpp)
target_link_libraries(cudpp-compiler-tests PRIVATE
  cudpp_harness cudpp_cases cudpp_matrix_shapes cudpp_static GTest::gtest_main)
if(TARGET CUDA::nvrtc)
  target_sources(cudpp-compiler-tests PRIVATE compiler/nvrtc_test.cpp)
  target_compile_definitions(cudpp-compiler-tests PRIVATE
    TOOLKIT_MAJOR=${CUDAToolkit_VERSION_MAJOR} TOOLKIT_NVRTC="${CUDA_nvrtc_LIBRARY}")
endif()

foreach(program tests startup-tests failure-tests cpu-only-tests compiler-tests)
  cudpp_build_as_tests(cudpp-${program} ${unwatched})
endforeach()

if(CUDPP_HAS_CUDA)
  add_library(cudpp_cuda_abi_check OBJECT driver/cuda_abi_check.cpp)
  target_link_libraries(cudpp_cuda_abi_check PRIVATE cudpp_test_setup CUDA::toolkit)

  add_library(cudpp_driver_client OBJECT package/driver_client.c)  # check_on_gpu.sh runs it.
  target_link_libraries(cudpp_driver_client PRIVATE cudpp CUDA::toolkit)

  add_executable(cudpp-thrust-client clients/thrust_client.cu)
  cudpp_cuda_client(cudpp-thrust-client 17)
  add_executable(cudpp-runtime-client clients/runtime_client.cu)
  cudpp_cuda_client(cudpp-runtime-client 17)

  add_library(cudpp_nvtx_printer MODULE clients/nvtx_printer.cpp)
  target_link_libraries(cudpp_nvtx_printer PRIVATE CUDA::toolkit)
endif()

# A client as CUDPP 1.1 knew them, in the oldest C and C++ that the headers promise.
add_executable(cudpp-c99-client abi/old_client.c)
set_target_properties(cudpp-c99-client PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
configure_file(abi/old_client.c old_client.cpp COPYONLY)
add_executable(cudpp-cxx98-client ${CMAKE_CURRENT_BINARY_DIR}/old_client.cpp)
set_target_properties(cudpp-cxx98-client PROPERTIES CXX_STANDARD 98)
target_link_libraries(cudpp-c99-client PRIVATE cudpp)
target_include_directories(cudpp-cxx98-client PRIVATE abi)
target_link_libraries(cudpp-cxx98-client PRIVATE cudpp)

# These grow with the number of SMs.
set(sized_by_device SpmvLayouts.*:SpmvProperties.*)
if(CUDPP_SANITIZE)  # These only repeat what shorter tests have shown the sanitizers.
  set(repeats :Endurance.*:LookBackAlone.*:*SumsAre*Repeat*:*SumsRepeat*)
  set(cpu_filter GTEST_FILTER=-SpmvProperties.HoldForTheBenchmarksMatrices${repeats}
    CUDPP_TEST_FEW_ROUNDS=1)
  set(failure_routes /2)  # Through a graph, the route on which a plan holds the most.
endif()
set(hopper CUDPP_BACKEND=cuda CUDPP_EMULATOR_DEVICE=hopper CUDPP_EMULATOR_LANES=shuffled)
cudpp_add_test(emulator.hopper cudpp-emulator-tests ${hopper}
  GTEST_FILTER=-${sized_by_device}${repeats})
cudpp_add_test(emulator.small-hopper cudpp-emulator-tests ${hopper} CUDPP_EMULATOR_SMS=5
  GTEST_FILTER=${sized_by_device})
cudpp_add_test(emulator.turing cudpp-emulator-tests CUDPP_BACKEND=cuda
  CUDPP_EMULATOR_DEVICE=turing CUDPP_EMULATOR_LANES=ordered
  GTEST_FILTER=-LookBackAlone.*:OwnOperators.*)  # Once is enough for these.
cudpp_add_test(emulator.ampere cudpp-emulator-tests CUDPP_BACKEND=cuda CUDPP_EMULATOR_DEVICE=ampere
  GTEST_FILTER=SpmvLayouts.*:Sort.*:SortLaunch.*:Green.*:TopKRules.*)  # What shared memory sizes.
cudpp_add_test(steps.cpu cudpp-step-tests CUDPP_BACKEND=cpu)
cudpp_add_test(steps.gpu cudpp-step-tests CUDPP_BACKEND=cuda)
add_test(NAME layers COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/steps/check_layers.sh)
add_test(NAME draft COMMAND ${CMAKE_C_COMPILER} -std=c99 -Wall -Wextra -Wpedantic -Werror -fsyntax-only
  -I${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/docs/internals/draft/planned.h)
cudpp_add_test(cpu cudpp-tests CUDPP_BACKEND=cpu CUDPP_CPU_THREADS=5 ${cpu_filter})
cudpp_add_test(gpu cudpp-tests CUDPP_BACKEND=cuda)
cudpp_add_test(failures.emulator cudpp-failure-tests CUDPP_BACKEND=cuda CUDPP_EMULATOR_SMS=2
  CUDPP_EMULATOR_LANES=ordered CUDPP_CPU_THREADS=1 GTEST_FILTER=Failure.*${failure_routes})
cudpp_add_test(failures.cpu cudpp-failure-tests CUDPP_BACKEND=cpu CUDPP_CPU_THREADS=2
  GTEST_FILTER=Failure.*)
cudpp_add_test(client.unloading "cudpp-unloading-client;$<TARGET_FILE:cudpp>" CUDPP_CPU_THREADS=4)
cudpp_add_test(compiler cudpp-compiler-tests)
cudpp_add_test(startup cudpp-startup-tests)
cudpp_add_test(cpu-only-build cudpp-cpu-only-tests CUDPP_BACKEND=)
cudpp_add_test(client.c99 cudpp-c99-client)
cudpp_add_test(client.c++98 cudpp-cxx98-client)
# The longest start first.
set_tests_properties(emulator.hopper emulator.turing PROPERTIES COST 100)
set_tests_properties(cpu compiler PROPERTIES COST 50)
set_tests_properties(failures.emulator emulator.small-hopper PROPERTIES COST 10)
# The suite watches the device's free memory, so nothing else may use the device meanwhile.
set_tests_properties(gpu steps.gpu client.c99 client.c++98 client.unloading
  PROPERTIES RESOURCE_LOCK device)
add_test(NAME exports COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/abi/check_exports.sh $<TARGET_FILE:cudpp>
  ${CUDPP_EXPORT_LIST})
add_test(NAME headers COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/abi/check_headers.sh)
if(NOT CUDPP_SANITIZE)  # These build clients of their own, which would lack ASan's runtime.
  cudpp_add_test(pascal
    "${CMAKE_CURRENT_SOURCE_DIR}/pascal/check.sh;$<TARGET_FILE_DIR:cudpp>;pascal;${CUDPP_EXPORT_LIST}")
  cudpp_add_test(generator "${CMAKE_CURRENT_SOURCE_DIR}/abi/check_generator.sh;$<TARGET_FILE_DIR:cudpp>")
  cudpp_add_test(doc-samples "${CMAKE_CURRENT_SOURCE_DIR}/docs/check_samples.sh;$<TARGET_FILE_DIR:cudpp>")
  set_tests_properties(pascal doc-samples PROPERTIES RESOURCE_LOCK device)
endif()
add_test(NAME wrong-types COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/cpp/check_wrong_types.sh
  ${CMAKE_CXX_COMPILER} ${CMAKE_CURRENT_SOURCE_DIR}/cpp/wrong_types.cpp ${PROJECT_SOURCE_DIR}/include)
if(CUDPP_HAS_CUDA)
  cudpp_add_test(client.thrust cudpp-thrust-client)
  cudpp_add_test(client.runtime cudpp-runtime-client)
  set_tests_properties(client.thrust client.runtime PROPERTIES RESOURCE_LOCK device)
  cudpp_add_test(nvtx cudpp-c99-client CUDPP_BACKEND=cpu
    NVTX_INJECTION64_PATH=$<TARGET_FILE:cudpp_nvtx_printer>)
  set_tests_properties(nvtx PROPERTIES PASS_REGULAR_EXPRESSION "<cudpp:cudppPlan>.*<cudpp:cudppScan>")
endif()

if(TARGET cudpp-bench)
  find_package(fmt CONFIG REQUIRED)
  add_executable(cudpp-key-file-tests bench/key_file_test.cpp ../bench/harness/key_file.cpp)
  target_link_libraries(cudpp-key-file-tests PRIVATE
    cudpp_test_setup GTest::gtest_main fmt::fmt-header-only)
  cudpp_add_test(key-file cudpp-key-file-tests)
endif()

add_subdirectory(v2)
if(TARGET cudpp_transports)
  add_subdirectory(distributed)
endif()
if(CUDPP_BUILD_APPS)
  add_subdirectory(apps)
endif()
if(CUDPP_BUILD_PYTHON)
  add_subdirectory(python)
endif()
