# A checker for each spec in spec/, and `shipped_checkers`, which links them all and lists them in a header.
ag_glob_specs(shipped_specs spec)
add_library(shipped_checkers INTERFACE)
foreach(spec IN LISTS shipped_specs)
  cmake_path(GET spec STEM language)
  ag_add_checker(${language} SPEC ${spec})
  target_link_libraries(shipped_checkers INTERFACE ${language})
  string(APPEND includes "#include \"${language}.hpp\"\n")
  string(APPEND view_includes "#include \"${language}_views.hpp\"\n")
  string(APPEND languages "&${language}_checker::language(), ")
endforeach()

file(CONFIGURE OUTPUT shipped/shipped_languages.hpp @ONLY CONTENT [[
#pragma once

@includes@
#define AG_SHIPPED_LANGUAGES @languages@
#define AG_SOURCE_DIR "@PROJECT_SOURCE_DIR@"
]])
file(CONFIGURE OUTPUT shipped/shipped_views.hpp @ONLY CONTENT "@view_includes@")
target_include_directories(shipped_checkers INTERFACE ${PROJECT_BINARY_DIR}/shipped)
