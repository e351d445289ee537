# Tests take longer to optimise than to run.
add_compile_options($<$<CONFIG:Release>:-O0>)

add_library(test_support STATIC support/paths.cpp)
target_include_directories(test_support PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC ag_runtime GTest::gmock_main fmt::fmt nlohmann_json::nlohmann_json)
target_precompile_headers(test_support PRIVATE ${ag_common_headers} <gtest/gtest.h>)
target_link_options(test_support INTERFACE LINKER:--gc-sections)
set_source_files_properties(support/paths.cpp PROPERTIES
  COMPILE_DEFINITIONS "AG_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";AG_BINARY_DIR=\"${ag_tree}\"")

# The folder ag/parse makes the program test_ag_parse. A spec x.ag in it is linked in, with the header "x.hpp".
function(ag_add_test_folder folder)
  string(REPLACE "/" "_" name test_${folder})
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE test_support)
  ag_reuse_precompiled_headers(${name} test_support)
  cmake_path(GET folder FILENAME group)
  ag_unite(${name} ${group} ${group})
  if(folder MATCHES "^ag/")
    target_link_libraries(${name} PRIVATE ag_generator)
  endif()
  if(folder STREQUAL "ag/cli")
    add_dependencies(${name} agc)
  endif()
  if(folder STREQUAL "spec")
    target_link_libraries(${name} PRIVATE crux minijava tiger ml)
  endif()

  ag_glob_specs(specs ${folder})
  foreach(spec IN LISTS specs)
    cmake_path(GET spec STEM stem)
    ag_add_checker(${name}_${stem} SPEC ${spec} EXCLUDE_FROM_ALL)
    target_link_libraries(${name} PRIVATE ${name}_${stem})
  endforeach()
  add_test(NAME ${name} COMMAND ${name} --gtest_brief=1)
endfunction()

file(GLOB folders RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS ag/*/*.cpp src/*/*.cpp spec/*.cpp
     fuzz/*.cpp limits/*.cpp)
list(TRANSFORM folders REPLACE "/[^/]*$" "")
list(REMOVE_DUPLICATES folders)
foreach(folder IN LISTS folders)
  ag_add_test_folder(${folder})
endforeach()

target_sources(test_ag_grammar PRIVATE ag/parsers/general_parser.cpp)

# These also use shipped checkers.
target_link_libraries(test_src_api PRIVATE ml)
target_link_libraries(test_src_cli PRIVATE minijava ml)
target_link_libraries(test_src_exchange PRIVATE carray minijava ml)
target_link_libraries(test_src_lsp PRIVATE minijava)

target_link_libraries(test_fuzz PRIVATE fuzz_targets)
target_link_libraries(test_limits PRIVATE fuzz_targets)
set_property(SOURCE limits/limits_test.cpp PROPERTY COMPILE_DEFINITIONS $<$<BOOL:${AG_FUZZ}>:AG_SANITIZED>)

target_link_libraries(test_ag_testing PRIVATE ag::testing)
add_dependencies(test_ag_testing agc)

# The tests of a shipped spec reach all of its rules.
foreach(spec IN LISTS shipped_specs)
  cmake_path(GET spec STEM language)
  set(options --fail-under 100)
  if(language MATCHES "^(stmt|crux)$")
    list(APPEND options --mutate)
  endif()
  add_test(NAME spec_${language} COMMAND agc test ${spec} ${options})
endforeach()

# The same tests on the compiled checkers.
add_executable(test_shipped_specs shipped/main.cpp shipped/views_test.cpp)
target_link_libraries(test_shipped_specs PRIVATE shipped_checkers ag::testing GTest::gtest)
add_test(NAME test_shipped_specs COMMAND test_shipped_specs --gtest_brief=1)

add_test(NAME example_nova COMMAND agc test ${PROJECT_SOURCE_DIR}/examples/nova/nova.ag --fail-under 100)
add_test(NAME spec_composed COMMAND agc test ${CMAKE_CURRENT_SOURCE_DIR}/spec/composed/carray_repeat.ag)
add_test(NAME docs_extending COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/spec/extending.sh $<TARGET_FILE:agc>)

# Each spec in cases/ pins down one corner of the spec language with tests of its own.
file(GLOB cases CONFIGURE_DEPENDS cases/*.ag)
foreach(case IN LISTS cases)
  cmake_path(GET case STEM stem)
  add_test(NAME case_${stem} COMMAND agc test ${case})
endforeach()

add_subdirectory(rules)
