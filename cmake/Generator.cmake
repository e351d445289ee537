find_library(AG_UTF8PROC utf8proc REQUIRED)

file(GLOB_RECURSE generator_sources CONFIGURE_DEPENDS ag/*.cpp)
list(FILTER generator_sources EXCLUDE REGEX "/ag/(main|cli/[^/]*)\\.cpp$")
add_library(ag_generator STATIC ${generator_sources})
target_include_directories(ag_generator PUBLIC .)
target_link_libraries(ag_generator
  PUBLIC ag_runtime fmt::fmt nlohmann_json::nlohmann_json
  PRIVATE ${AG_UTF8PROC} ${CMAKE_DL_LIBS})
target_precompile_headers(ag_generator PRIVATE ${ag_common_headers} <fmt/format.h>)
set_source_files_properties(ag/toolchain/installation.cpp PROPERTIES
  COMPILE_DEFINITIONS "AG_COMPILER=\"${CMAKE_CXX_COMPILER}\";AG_BOOST_HEADERS=\"${Boost_INCLUDE_DIRS}\"")

file(GLOB agc_sources CONFIGURE_DEPENDS ag/main.cpp ag/cli/*.cpp)
add_executable(agc ${agc_sources})
add_executable(ag::agc ALIAS agc)
target_link_libraries(agc PRIVATE ag_generator)
target_precompile_headers(agc REUSE_FROM ag_generator)
ag_export_runtime(agc)
