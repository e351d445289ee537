# The generator's work takes milliseconds, so more optimisation would only lengthen the build.
set(light_optimisation $<$<CONFIG:Release>:-O1>)

file(GLOB_RECURSE generator_sources CONFIGURE_DEPENDS ag/*.cpp)
file(GLOB agc_sources CONFIGURE_DEPENDS ag/main.cpp ag/cli/*.cpp)
list(REMOVE_ITEM generator_sources ${agc_sources})

add_library(ag_generator STATIC ${generator_sources})
set_target_properties(ag_generator PROPERTIES EXPORT_NAME generator)
target_include_directories(ag_generator PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_include_directories(ag_generator SYSTEM PRIVATE ${AG_UTF8PROC_HEADERS})
target_link_libraries(ag_generator
  PUBLIC ag_runtime fmt::fmt $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
  PRIVATE ${AG_UTF8PROC})
target_compile_options(ag_generator PRIVATE ${light_optimisation})
target_precompile_headers(ag_generator PRIVATE ${ag_common_headers} <fmt/format.h>)
set_property(SOURCE ag/toolchain/installation.cpp PROPERTY COMPILE_DEFINITIONS
  "AG_COMPILER=\"${CMAKE_CXX_COMPILER}\"" "AG_BOOST_HEADERS=\"${Boost_INCLUDE_DIRS}\""
  "AG_RUNTIME_LIBRARY=\"$<TARGET_FILE_NAME:ag_runtime>\"" "AG_GENERATOR_LIBRARY=\"$<TARGET_FILE_NAME:ag_generator>\""
  "AG_FMT=\"$<TARGET_FILE:fmt::fmt>\"" "AG_UTF8PROC=\"${AG_UTF8PROC}\"")
ag_unite(ag_generator analysing ag parse compose resolve sorts model schedule)
ag_unite(ag_generator generating grammar lexer lower emit views interpret)
ag_unite(ag_generator tools doc dump explain html lsp starter testing toolchain upgrade)
# The interpreter runs the checked program's rules, which can take seconds.
set_source_files_properties(ag/interpret/code.cpp ag/interpret/parsers.cpp ag/primitives/table.cpp PROPERTIES
  COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)

# `#include "ag/x/y.css.inc"` is the text of ag/x/y.css as a string literal.
file(GLOB_RECURSE embedded_files RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS ag/*.css ag/*.js ag/*.in)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${embedded_files})
foreach(file IN LISTS embedded_files)
  file(READ ${file} text)
  file(CONFIGURE OUTPUT embedded/${file}.inc CONTENT "R\"embedded(@text@)embedded\"" @ONLY)
endforeach()
target_include_directories(ag_generator PRIVATE ${PROJECT_BINARY_DIR}/embedded)

add_executable(agc ${agc_sources})
add_executable(ag::agc ALIAS agc)
target_link_libraries(agc PRIVATE ag_generator)
set_target_properties(agc PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
target_compile_options(agc PRIVATE ${light_optimisation})
ag_reuse_precompiled_headers(agc ag_generator)
ag_unite(agc cli ag cli)

# Each part of the spec's grammar has its own names for its rules.
set_source_files_properties(ag/parse/declarations.cpp ag/parse/expressions.cpp ag/parse/productions.cpp
  ag/parse/statements.cpp ag/parse/test_notation.cpp ag/parse/tokens.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# What <ag/testing/googletest.hpp> needs.
add_library(ag_testing INTERFACE)
add_library(ag::testing ALIAS ag_testing)
set_target_properties(ag_testing PROPERTIES EXPORT_NAME testing)
target_link_libraries(ag_testing INTERFACE ag_generator)
target_compile_definitions(ag_testing INTERFACE
  "$<BUILD_INTERFACE:AG_SPEC_LIBRARY=\"${PROJECT_SOURCE_DIR}/spec/lib\">"
  "$<INSTALL_INTERFACE:AG_SPEC_LIBRARY=\"$<INSTALL_PREFIX>/share/ag/lib\">")
