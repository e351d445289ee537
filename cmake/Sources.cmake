# The specs directly in a folder, without the files that hold their tests.
function(ag_glob_specs result folder)
  file(GLOB specs CONFIGURE_DEPENDS ${folder}/*.ag)
  list(FILTER specs EXCLUDE REGEX "\\.test\\.ag$")
  set(${result} ${specs} PARENT_SCOPE)
endfunction()

# What nearly every file includes, and so is worth precompiling.
set(ag_common_headers <algorithm> <functional> <map> <memory> <optional> <set> <span> <string> <unordered_map>
                      <variant> <vector>)

# ag_unite(target group FOLDER...)
# With CMAKE_UNITY_BUILD, the target's sources in these folders are compiled as one file. Most of a compile goes on
# headers and templates that the files share, so that makes a first build much quicker. A group should not grow past
# what compiles in about 1.8 GB.
function(ag_unite target group)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME folder)
    if(folder IN_LIST ARGN)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
endfunction()

# GCC would spend a tenth of its time on collecting garbage while its heap is still far from that size.
if(CMAKE_UNITY_BUILD AND PROJECT_IS_TOP_LEVEL AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  add_compile_options(--param=ggc-min-heapsize=600000)
endif()

# A unity build reads each header so seldom that precompiling would not pay, and clang-tidy cannot read GCC's.
if(CMAKE_UNITY_BUILD)
  set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON)
endif()

function(ag_reuse_precompiled_headers target owner)
  if(NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
    target_precompile_headers(${target} REUSE_FROM ${owner})
  endif()
endfunction()
