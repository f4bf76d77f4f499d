# The folders are the list: each job is a primitive, and each .cu file a module of kernels.
function(cudpp_stems result pattern)
  file(GLOB files CONFIGURE_DEPENDS ${pattern})
  list(TRANSFORM files REPLACE "^.*/([^/.]+)\\.[a-z]+$" "\\1")
  set(${result} ${files} PARENT_SCOPE)
endfunction()
cudpp_stems(primitives job/*.hpp)
cudpp_stems(kernel_modules kernels/*.cu)
set(CUDPP_PRIMITIVES ${primitives} PARENT_SCOPE)
set(CUDPP_KERNEL_MODULES ${kernel_modules} PARENT_SCOPE)

find_package(Threads REQUIRED)

# The host code, in parts. The GPU code is apart, so that the tests can put emulated kernels in its
# place.
function(cudpp_add_objects target)
  add_library(${target} OBJECT ${ARGN})
  # A folder is compiled as one unit, since most of a small file's time goes to the standard headers.
  if(NOT DEFINED CMAKE_UNITY_BUILD OR CMAKE_UNITY_BUILD)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  endif()
  foreach(source IN LISTS ARGN)
    string(REGEX REPLACE "^.*/([^/]+)/[^/]+$" "\\1" folder ${source})
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
  endforeach()
  target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR}/include .)
  target_compile_definitions(${target} PRIVATE CUDPP_BUILDING_LIBRARY)
  target_link_libraries(${target} PUBLIC Threads::Threads ${CMAKE_DL_LIBS})
  set_target_properties(${target} PROPERTIES
    POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
endfunction()

# What the two interfaces share.
file(GLOB_RECURSE shared_sources CONFIGURE_DEPENDS *.cpp)
list(FILTER shared_sources EXCLUDE REGEX "/(no_images|os_[a-z]+|abi/(v2/.*|[^/]+))\\.cpp$")
cudpp_add_objects(cudpp_shared ${shared_sources})
if(WIN32)
  target_sources(cudpp_shared PRIVATE core/os_windows.cpp)
else()
  target_sources(cudpp_shared PRIVATE core/os_linux.cpp)
endif()
# NVRTC compiles these around a client's operator.
file(GLOB_RECURSE kernel_headers CONFIGURE_DEPENDS core/*.hpp job/*.hpp kernels/*.hpp kernels/*.cuh)
add_custom_command(OUTPUT headers.cpp
  COMMAND ${CMAKE_COMMAND} -DSOURCE=${CMAKE_CURRENT_SOURCE_DIR} -DOUTPUT=headers.cpp
    -P ${PROJECT_SOURCE_DIR}/cmake/EmbedHeaders.cmake
  DEPENDS ${kernel_headers} ${PROJECT_SOURCE_DIR}/cmake/EmbedHeaders.cmake VERBATIM)
target_sources(cudpp_shared PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/headers.cpp)
# Its loops do so little for each item that their own counting would cost as much again.
set_source_files_properties(cpu/gather.cpp PROPERTIES COMPILE_OPTIONS -funroll-loops)
# Vectorised, its loops spend longer taking indices apart than they save.
set_source_files_properties(cpu/spmv.cpp PROPERTIES COMPILE_OPTIONS -fno-tree-vectorize)
if(CUDPP_HAS_CUDA AND CUDPP_NVTX_DIR)
  target_compile_definitions(cudpp_shared PRIVATE CUDPP_HAS_NVTX)
  target_include_directories(cudpp_shared SYSTEM PRIVATE ${CUDPP_NVTX_DIR})
endif()

# An interface's exported functions. Linking them brings the shared part too.
function(cudpp_add_interface target folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  cudpp_add_objects(${target} ${sources})
  target_sources(${target} INTERFACE $<TARGET_OBJECTS:cudpp_shared>)
endfunction()
cudpp_add_interface(cudpp_host abi)

add_library(cudpp_images OBJECT)
target_include_directories(cudpp_images PRIVATE .)
if(CUDPP_HAS_CUDA)
  cudpp_embed_kernels(cudpp_images ${kernel_modules})
else()
  target_sources(cudpp_images PRIVATE driver/cuda/no_images.cpp)
endif()
set_target_properties(cudpp_images PROPERTIES
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

include(GNUInstallDirs)

# Clients write "cudpp.h", or its path from the top of the headers.
function(cudpp_offer_headers target own_folder)
  foreach(folder ${own_folder} "")
    target_include_directories(${target} INTERFACE
      $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include${folder}>
      $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}${folder}>)
  endforeach()
endfunction()

function(cudpp_add_library target kind file_name interface headers)
  add_library(${target} ${kind} $<TARGET_OBJECTS:${interface}> $<TARGET_OBJECTS:cudpp_shared>
    $<TARGET_OBJECTS:cudpp_images>)
  add_library(cudpp::${target} ALIAS ${target})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${file_name} DEBUG_POSTFIX "")
  target_link_libraries(${target} PRIVATE -pthread ${CMAKE_DL_LIBS})
  cudpp_offer_headers(${target} ${headers})
endfunction()

if(WIN32)
  include(${PROJECT_SOURCE_DIR}/cmake/WindowsLibraries.cmake)
else()
  include(${PROJECT_SOURCE_DIR}/cmake/LinuxLibraries.cmake)
endif()
