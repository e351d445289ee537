# CTest reads this file, for ag_add_spec_tests.
function(ag_list_spec_tests name agc spec)
  execute_process(COMMAND "${agc}" test "${spec}" --list OUTPUT_VARIABLE rest RESULT_VARIABLE status ERROR_QUIET)
  if(NOT status EQUAL 0)
    # This test fails and says why.
    add_test("${name}" "${agc}" test "${spec}")
  endif()
  # A name may hold semicolons and brackets, so the names never become a list.
  while(rest MATCHES "^([^\n]*)\n(.*)$")
    set(rest "${CMAKE_MATCH_2}")
    add_test("${name}/${CMAKE_MATCH_1}" "${agc}" test "${spec}" "--only=${CMAKE_MATCH_1}")
  endwhile()
endfunction()
