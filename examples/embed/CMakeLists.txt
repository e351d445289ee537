# A program with a checker inside. It takes ag from AG_GIT_URL if that is set, and from an install otherwise.
cmake_minimum_required(VERSION 3.25)
project(embed CXX)

if(AG_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(ag GIT_REPOSITORY ${AG_GIT_URL} GIT_TAG HEAD OVERRIDE_FIND_PACKAGE)
endif()
find_package(ag REQUIRED)
ag_add_checker(formula SPEC formula.ag EXCLUDE_FROM_ALL)

add_executable(calculate calculate.cpp)
target_link_libraries(calculate PRIVATE formula)

enable_testing()
function(expect name formula output)
  add_test(NAME ${name} COMMAND calculate ${formula})
  set_tests_properties(${name} PROPERTIES PASS_REGULAR_EXPRESSION ${output})
endfunction()
expect(numbers "let n = $count in n * $price + limit" "^136\n$")
expect(texts "let s = $item in let s = s + s in if $count < limit then s + '!' else s" "^boltbolt!\n$")
expect(wrong_type "$count + $item" "1:10: error: expected number, found text")
expect(unknown_column "$cost" "1:1: error: there is no column \\$cost \\[column\\]")
