find_library(AG_UTF8PROC utf8proc REQUIRED)

file(GLOB_RECURSE generator_sources CONFIGURE_DEPENDS ag/*.cpp)
list(FILTER generator_sources EXCLUDE REGEX "/ag/(main|cli/[^/]*)\\.cpp$")
add_library(ag_generator STATIC ${generator_sources})
target_include_directories(ag_generator PUBLIC .)
target_link_libraries(ag_generator
  PUBLIC ag_runtime fmt::fmt nlohmann_json::nlohmann_json
  PRIVATE ${AG_UTF8PROC} ${CMAKE_DL_LIBS})
target_precompile_headers(ag_generator PRIVATE ${ag_common_headers} <fmt/format.h>)
