list(TRANSFORM shipped_languages REPLACE ".+" "#include \"\\0.hpp\"\n" OUTPUT_VARIABLE includes)
list(TRANSFORM shipped_languages REPLACE ".+" "&\\0_checker::language(), " OUTPUT_VARIABLE addresses)
string(JOIN "" listing ${includes} "inline auto shippedLanguages() { return std::vector{" ${addresses} "}")
file(CONFIGURE OUTPUT shipped_languages.hpp CONTENT "${listing}; }\n")

add_executable(bench-library EXCLUDE_FROM_ALL library.cpp)
target_include_directories(bench-library PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(bench-library PRIVATE ${shipped_languages})
