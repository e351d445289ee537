cmake_minimum_required(VERSION 3.25)
project(ag VERSION 0.1.0 DESCRIPTION "Generates checkers from attribute grammars" LANGUAGES CXX)

include(CMakeDependentOption)
include(cmake/AgAddChecker.cmake)
include(cmake/AgAddSpecTests.cmake)
include(cmake/Sources.cmake)

cmake_dependent_option(AG_BUILD_TESTS "Build the tests" ON "PROJECT_IS_TOP_LEVEL;NOT AG_EXECUTABLE" OFF)
option(AG_INSTALL "Add ag to what is installed" ${PROJECT_IS_TOP_LEVEL})
cmake_dependent_option(AG_FUZZ "Build with ASan and UBSan, and build ag-fuzz; needs Clang" OFF AG_BUILD_TESTS OFF)

get_property(multi_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
set(CMAKE_CXX_STANDARD 20)
# There are no modules, and looking for them would preprocess each file twice.
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT multi_config)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  add_compile_options(-Wall -Wextra)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 at -O3 sees an overlap in `"a" + string` that is not there.
    add_compile_options($<$<CONFIG:Release>:-Wno-restrict>)
  endif()
endif()

if(AG_FUZZ)
  add_compile_options(-fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all -gline-tables-only
                      -fno-sanitize-coverage=trace-cmp,stack-depth -D_GLIBCXX_ASSERTIONS
                      -fsanitize-ignorelist=${PROJECT_SOURCE_DIR}/cmake/unsanitized.txt)
  add_link_options(-fsanitize=address,undefined)
endif()

# agc finds the runtime and the spec library relative to itself, so each configuration is laid out like an install.
set(ag_tree ${PROJECT_BINARY_DIR})
set(trees ${ag_tree})
if(multi_config)
  list(TRANSFORM CMAKE_CONFIGURATION_TYPES PREPEND ${ag_tree}/ OUTPUT_VARIABLE trees)
  string(APPEND ag_tree /$<CONFIG>)
endif()
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${ag_tree}/bin)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${ag_tree}/lib)
foreach(tree IN LISTS trees)
  file(MAKE_DIRECTORY ${tree}/include ${tree}/share/ag)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/src/agrt ${tree}/include/agrt SYMBOLIC)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/spec/lib ${tree}/share/ag/lib SYMBOLIC)
endforeach()

include(cmake/Dependencies.cmake)
include(cmake/Runtime.cmake)
if(NOT AG_EXECUTABLE)
  include(cmake/Generator.cmake)
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Shipped.cmake)
  add_subdirectory(bench)
endif()

if(AG_BUILD_TESTS)
  enable_testing()
  add_subdirectory(fuzz)
  add_subdirectory(tests)
endif()

if(AG_INSTALL)
  include(cmake/Install.cmake)
endif()
