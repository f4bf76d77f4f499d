set(primitives scan segmented_scan compact reduce sort spmv rand sequence gather fill)
set(kernel_modules ${primitives} short_rows)
set(CUDPP_PRIMITIVES ${primitives} PARENT_SCOPE)
set(CUDPP_KERNEL_MODULES ${kernel_modules} PARENT_SCOPE)

find_package(Threads REQUIRED)

# Everything but the GPU code, so that the tests can pair it with emulated kernels.
add_library(cudpp_host OBJECT
  abi/configuration.cpp abi/cudpp.cpp abi/cudpp_driver.cpp abi/cudpp_ext.cpp abi/guard.cpp
  abi/devices.cpp abi/handles.cpp abi/modules.cpp abi/profiler_range.cpp core/log.cpp
  cpu/machine.cpp cpu/thread_pool.cpp
  driver/api.cpp driver/backend.cpp driver/backlog.cpp driver/buffer.cpp driver/buffer_cache.cpp
  driver/capture.cpp
  driver/client_context.cpp driver/client_module.cpp driver/client_stream.cpp driver/code_image.cpp
  driver/context.cpp driver/device.cpp driver/gl_buffer.cpp driver/memory.cpp driver/module.cpp
  driver/reach.cpp driver/scratch.cpp driver/stream.cpp driver/timer.cpp driver/transfer.cpp
  driver/work_queue.cpp
  plan/comparison.cpp plan/gpu_sort.cpp plan/plan.cpp plan/sort_shapes.cpp
  plan/spmv/column_order.cpp plan/spmv/dealer.cpp plan/spmv/dictionary.cpp
  plan/spmv/host_array.cpp plan/spmv/nothing.cpp plan/spmv/on_cpu.cpp
  plan/spmv/part.cpp plan/spmv/slices.cpp plan/spmv/plain.cpp plan/spmv/planner.cpp
  plan/spmv/row_list.cpp plan/spmv/survey.cpp plan/spmv/window.cpp)
foreach(primitive IN LISTS primitives)
  target_sources(cudpp_host PRIVATE plan/${primitive}.cpp cpu/${primitive}.cpp)
endforeach()
if(WIN32)
  target_sources(cudpp_host PRIVATE core/os_windows.cpp)
  set_source_files_properties(core/os_windows.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
else()
  target_sources(cudpp_host PRIVATE core/os_linux.cpp)
endif()
# These loops do so little for each item that their own counting would cost as much again.
set_source_files_properties(cpu/scan.cpp cpu/gather.cpp PROPERTIES COMPILE_OPTIONS -funroll-loops)
# Vectorised, its loops spend longer taking indices apart than they save.
set_source_files_properties(cpu/spmv.cpp PROPERTIES COMPILE_OPTIONS -fno-tree-vectorize)
target_include_directories(cudpp_host PUBLIC ${PROJECT_SOURCE_DIR}/include .)
target_compile_definitions(cudpp_host PRIVATE CUDPP_BUILDING_LIBRARY)
if(CUDPP_HAS_CUDA AND CUDPP_NVTX_DIR)
  target_compile_definitions(cudpp_host PRIVATE CUDPP_HAS_NVTX)
  target_include_directories(cudpp_host SYSTEM PRIVATE ${CUDPP_NVTX_DIR})
endif()
target_link_libraries(cudpp_host PUBLIC Threads::Threads ${CMAKE_DL_LIBS})

add_library(cudpp_images OBJECT)
target_include_directories(cudpp_images PRIVATE .)
if(CUDPP_HAS_CUDA)
  cudpp_embed_kernels(cudpp_images ${kernel_modules})
else()
  target_sources(cudpp_images PRIVATE driver/no_images.cpp)
endif()
set_target_properties(cudpp_host cudpp_images PROPERTIES
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

include(GNUInstallDirs)
function(cudpp_add_library target kind file_name)
  add_library(${target} ${kind} $<TARGET_OBJECTS:cudpp_host> $<TARGET_OBJECTS:cudpp_images>)
  add_library(cudpp::${target} ALIAS ${target})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${file_name} DEBUG_POSTFIX "")
  target_link_libraries(${target} PRIVATE -pthread ${CMAKE_DL_LIBS})
  # Clients write both <cudpp/cudpp.h> and "cudpp.h".
  foreach(folder "" /cudpp)
    target_include_directories(${target} INTERFACE
      $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include${folder}>
      $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}${folder}>)
  endforeach()
endfunction()

if(WIN32)
  include(${PROJECT_SOURCE_DIR}/cmake/WindowsLibraries.cmake)
else()
  include(${PROJECT_SOURCE_DIR}/cmake/LinuxLibraries.cmake)
endif()
