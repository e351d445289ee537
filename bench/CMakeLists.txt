add_executable(bench-library EXCLUDE_FROM_ALL library.cpp)
target_link_libraries(bench-library PRIVATE shipped_checkers)
