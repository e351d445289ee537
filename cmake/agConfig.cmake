include(CMakeFindDependencyMacro)
find_dependency(Boost 1.81)
find_dependency(Threads)

include("${CMAKE_CURRENT_LIST_DIR}/agTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/AgAddChecker.cmake")
