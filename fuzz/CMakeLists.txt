# The targets are a library, so that the tests can run them without libFuzzer.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(fuzz_targets STATIC ${sources})
target_compile_options(fuzz_targets PRIVATE $<$<CONFIG:Release>:$<IF:$<BOOL:${AG_FUZZ}>,-O1,-O0>>)
target_link_libraries(fuzz_targets PUBLIC ag_generator PRIVATE shipped_checkers)
ag_unite(fuzz_targets fuzz fuzz)

if(AG_FUZZ)
  add_executable(ag-fuzz main.cpp)
  target_link_libraries(ag-fuzz PRIVATE fuzz_targets)
  target_link_options(ag-fuzz PRIVATE -fsanitize=fuzzer)
endif()
