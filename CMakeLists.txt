cmake_minimum_required(VERSION 3.25)
project(ag VERSION 0.1.0 LANGUAGES CXX)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
add_compile_options(-Wall -Wextra)

find_package(Boost 1.81 REQUIRED)
find_package(fmt REQUIRED)

file(GLOB_RECURSE runtime_sources CONFIGURE_DEPENDS src/*.cpp)
add_library(ag_runtime STATIC ${runtime_sources})
target_include_directories(ag_runtime PUBLIC src)
target_link_libraries(ag_runtime PUBLIC Boost::headers PRIVATE fmt::fmt-header-only)

file(GLOB_RECURSE generator_sources CONFIGURE_DEPENDS ag/*.cpp)
list(FILTER generator_sources EXCLUDE REGEX "/main.cpp$")
add_library(ag_generator STATIC ${generator_sources})
target_include_directories(ag_generator PUBLIC .)
target_link_libraries(ag_generator PUBLIC ag_runtime fmt::fmt)
