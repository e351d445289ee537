cmake_minimum_required(VERSION 3.25)
project(ag VERSION 0.1.0 DESCRIPTION "Generates checkers from attribute grammars" LANGUAGES CXX)

include(CMakeDependentOption)
include(cmake/AgAddChecker.cmake)
include(cmake/AgAddSpecTests.cmake)
include(cmake/Sources.cmake)

cmake_dependent_option(AG_BUILD_TESTS "Build the tests" ON "PROJECT_IS_TOP_LEVEL;NOT AG_EXECUTABLE" OFF)
option(AG_INSTALL "Add ag to what is installed" ${PROJECT_IS_TOP_LEVEL})
cmake_dependent_option(AG_FUZZ "Build with ASan and UBSan, and build ag-fuzz; needs Clang" OFF AG_BUILD_TESTS OFF)

set(CMAKE_CXX_STANDARD 20)
if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE)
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

# agc finds the runtime and the spec library relative to itself, so the build tree is laid out like an install.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/bin>)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/lib>)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include ${PROJECT_BINARY_DIR}/share/ag)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/src/agrt ${PROJECT_BINARY_DIR}/include/agrt SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/spec/lib ${PROJECT_BINARY_DIR}/share/ag/lib SYMBOLIC)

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
