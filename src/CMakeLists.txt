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
# These loops do so little for each item that their own counting would cost as much again.
set_source_files_properties(cpu/scan.cpp cpu/gather.cpp PROPERTIES COMPILE_OPTIONS -funroll-loops)
# Vectorised, its loops spend longer taking indices apart than they save.
set_source_files_properties(cpu/spmv.cpp PROPERTIES COMPILE_OPTIONS -fno-tree-vectorize)
target_include_directories(cudpp_host PUBLIC ${PROJECT_SOURCE_DIR}/include .)
target_compile_definitions(cudpp_host PRIVATE CUDPP_BUILDING_LIBRARY)
if(CUDPP_HAS_CUDA)
  target_compile_definitions(cudpp_host PRIVATE CUDPP_HAS_NVTX)
  target_include_directories(cudpp_host SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
endif()
target_link_libraries(cudpp_host PUBLIC Threads::Threads ${CMAKE_DL_LIBS})
set_target_properties(cudpp_host PROPERTIES
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

add_library(cudpp SHARED)
add_library(cudpp::cudpp ALIAS cudpp)
if(CUDPP_HAS_CUDA)
  cudpp_embed_kernels(cudpp ${kernel_modules})
else()
  target_sources(cudpp PRIVATE driver/no_images.cpp)
endif()
target_link_libraries(cudpp PRIVATE cudpp_host)
# Clients write both <cudpp/cudpp.h> and "cudpp.h".
target_include_directories(cudpp INTERFACE
  ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/include/cudpp)
# nodelete: the CPU back end's threads outlive a dlclose.
target_link_options(cudpp PRIVATE
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/abi/exports.map LINKER:-z,nodelete)
set_target_properties(cudpp PROPERTIES
  OUTPUT_NAME cudpp32 LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/abi/exports.map)
