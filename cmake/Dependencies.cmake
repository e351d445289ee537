# Finds all that the build needs, and names in one message all that is missing.

if(POLICY CMP0167)
  cmake_policy(SET CMP0167 NEW)
endif()

set(missing)
macro(ag_need found what)
  if(NOT ${found})
    list(APPEND missing "${what}")
  endif()
endmacro()

if((CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12) OR
   (CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16))
  list(APPEND missing "GCC 12 or Clang 16, or a later one")
endif()

# A compiler from conda-forge must not be given the system's headers.
cmake_path(APPEND CMAKE_CXX_COMPILER ../../include OUTPUT_VARIABLE beside_compiler)
cmake_path(NORMAL_PATH beside_compiler)

find_package(Threads REQUIRED)
find_package(Boost 1.81 QUIET)
ag_need(Boost_FOUND "Boost 1.81 or later")
find_package(CLI11 QUIET)
ag_need(CLI11_FOUND CLI11)
find_package(nlohmann_json QUIET)
ag_need(nlohmann_json_FOUND nlohmann_json)
find_path(AG_XXHASH_HEADERS xxhash.h HINTS ${beside_compiler})
ag_need(AG_XXHASH_HEADERS xxHash)

if(NOT AG_EXECUTABLE)
  find_package(fmt QUIET)
  ag_need(fmt_FOUND fmt)
  find_library(AG_UTF8PROC utf8proc)
  find_path(AG_UTF8PROC_HEADERS utf8proc.h HINTS ${beside_compiler})
  if(NOT AG_UTF8PROC OR NOT AG_UTF8PROC_HEADERS)
    list(APPEND missing utf8proc)
  endif()
endif()

if(AG_BUILD_TESTS)
  find_package(GTest QUIET)
  if(NOT TARGET GTest::gmock_main)
    list(APPEND missing "GoogleTest with GoogleMock (or pass -DAG_BUILD_TESTS=OFF)")
  endif()
endif()

if(missing)
  list(JOIN missing "\n  " lines)
  message(FATAL_ERROR "ag needs these, with their development files:\n  ${lines}\n"
                      "environment.yml takes them all from conda-forge.")
endif()
