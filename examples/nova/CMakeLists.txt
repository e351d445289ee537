# A checker and an evaluator for Nova, built against an installed ag.
cmake_minimum_required(VERSION 3.25)
project(nova CXX)

find_package(ag REQUIRED)
ag_add_checker(nova SPEC nova.ag)

add_executable(nova-run main.cpp evaluator.cpp value.cpp)
target_link_libraries(nova-run PRIVATE nova)

enable_testing()
ag_add_spec_tests(nova SPEC nova.ag FAIL_UNDER 100)

function(expect name program output)
  add_test(NAME run/${name} COMMAND nova-run ${CMAKE_CURRENT_SOURCE_DIR}/${program})
  set_tests_properties(run/${name} PROPERTIES PASS_REGULAR_EXPRESSION ${output})
endfunction()
expect(demo demo/main.nova [[^.Square.3., Rectangle.7, 2.. have the areas Link.9, Link.14, End..
halves: 7 and 7, nothing
total: 30."true"
$]])
expect(division failing/division.nova "division.nova:2:14: error: division by zero")
expect(early failing/early.nova "early.nova:5:28: error: 'limit' has no value yet")
expect(endless failing/endless.nova "error: this nests deeper than the limit of 3000")
