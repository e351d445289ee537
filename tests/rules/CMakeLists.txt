# Random rules, held to a naive evaluator. Compiling takes seconds, so most seeds are only interpreted.
add_library(random_rules STATIC random_rules.cpp random_program.cpp naive_evaluator.cpp)
target_include_directories(random_rules PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(random_rules PUBLIC fmt::fmt)
set_target_properties(random_rules PROPERTIES UNITY_BUILD OFF)

add_executable(write_random_spec write_spec.cpp)
target_link_libraries(write_random_spec PRIVATE random_rules)

add_executable(test_rules rules_test.cpp)
target_link_libraries(test_rules PRIVATE random_rules test_support ag_generator)
target_include_directories(test_rules PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
add_test(NAME test_rules COMMAND test_rules --gtest_brief=1)

# One spec that mostly runs while it is parsed, and one with hoisted names and inputs from the right.
foreach(seed 6 7)
  set(spec ${CMAKE_CURRENT_BINARY_DIR}/random${seed}.ag)
  add_custom_command(OUTPUT ${spec} COMMAND write_random_spec ${seed} ${spec} DEPENDS write_random_spec VERBATIM)
  ag_add_checker(random${seed} SPEC ${spec} EXCLUDE_FROM_ALL)
  target_link_libraries(test_rules PRIVATE random${seed})
  string(APPEND random_includes "#include \"random${seed}.hpp\"\n")
  string(APPEND random_languages "{${seed}, &random${seed}_checker::language()}, ")
endforeach()
file(CONFIGURE OUTPUT compiled_specs.hpp @ONLY CONTENT "@random_includes@\n#define COMPILED_SPECS @random_languages@\n")
