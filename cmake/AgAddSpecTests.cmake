cmake_policy(VERSION 3.25)

# ag_add_spec_tests(name SPEC x.ag [FAIL_UNDER percent] [MUTATE])
# Gives CTest each test of the spec as `name/...`. CTest asks agc for the names each time that it starts.
function(ag_add_spec_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "MUTATE" "SPEC;FAIL_UNDER" "")
  if(NOT arg_SPEC OR arg_UNPARSED_ARGUMENTS OR arg_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "Usage: ag_add_spec_tests(name SPEC x.ag [FAIL_UNDER percent] [MUTATE])")
  endif()
  cmake_path(ABSOLUTE_PATH arg_SPEC NORMALIZE OUTPUT_VARIABLE spec)
  set(agc "$<TARGET_FILE:ag::agc>")
  if(AG_EXECUTABLE)
    set(agc "${AG_EXECUTABLE}")
  endif()

  set(script "${CMAKE_CURRENT_BINARY_DIR}/ag_generated/${name}_tests.cmake")
  file(GENERATE OUTPUT "${script}" CONTENT "\
include([==[${CMAKE_CURRENT_FUNCTION_LIST_DIR}/AgListSpecTests.cmake]==])
ag_list_spec_tests([==[${name}]==] [==[${agc}]==] [==[${spec}]==])
")
  set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES "${script}")

  if(DEFINED arg_FAIL_UNDER)
    add_test(NAME ${name}.coverage COMMAND "${agc}" test "${spec}" --fail-under ${arg_FAIL_UNDER})
  endif()
  if(arg_MUTATE)
    add_test(NAME ${name}.mutation COMMAND "${agc}" test "${spec}" --mutate)
  endif()
endfunction()
