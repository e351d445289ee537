if(POLICY CMP0167)
  cmake_policy(SET CMP0167 NEW)
endif()

include(CMakeFindDependencyMacro)
find_dependency(Boost 1.81)
find_dependency(Threads)
# Only ag::testing needs it.
find_package(fmt QUIET)

include("${CMAKE_CURRENT_LIST_DIR}/agTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/AgAddChecker.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/AgAddSpecTests.cmake")
