# The specs directly in a folder, without the files that hold their tests.
function(ag_glob_specs result folder)
  file(GLOB specs CONFIGURE_DEPENDS ${folder}/*.ag)
  list(FILTER specs EXCLUDE REGEX "\\.test\\.ag$")
  set(${result} ${specs} PARENT_SCOPE)
endfunction()

# What nearly every file includes, and so is worth precompiling.
set(ag_common_headers <algorithm> <functional> <map> <memory> <optional> <set> <span> <string> <unordered_map>
                      <variant> <vector>)
