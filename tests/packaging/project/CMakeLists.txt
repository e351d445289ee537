# A user's project. It takes ag from AG_GIT_URL if that is set, and from an install otherwise.
cmake_minimum_required(VERSION 3.25)
project(user CXX)

if(AG_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(ag GIT_REPOSITORY ${AG_GIT_URL} GIT_TAG HEAD OVERRIDE_FIND_PACKAGE)
endif()
find_package(ag REQUIRED)
ag_add_checker(sums SPEC sums.ag)

enable_testing()
add_test(NAME accepts COMMAND sums-check ${PROJECT_SOURCE_DIR}/right.sums)
add_test(NAME rejects COMMAND sums-check ${PROJECT_SOURCE_DIR}/wrong.sums)
set_tests_properties(rejects PROPERTIES PASS_REGULAR_EXPRESSION "wrong.sums:2:9: error: cannot add bool")

ag_add_spec_tests(sums SPEC sums.ag)
if(TARGET ag::testing)
  find_package(GTest REQUIRED)
  add_executable(spec_tests spec_tests.cpp)
  target_link_libraries(spec_tests PRIVATE sums ag::testing GTest::gtest)
  target_compile_definitions(spec_tests PRIVATE SPEC="${PROJECT_SOURCE_DIR}/sums.ag")
  add_test(NAME adapter COMMAND spec_tests)
endif()

if(EXISTS ${PROJECT_SOURCE_DIR}/embed)
  add_subdirectory(embed)
endif()
