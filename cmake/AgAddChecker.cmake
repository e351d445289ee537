cmake_policy(VERSION 3.25)

include(CheckLinkerFlag)

set(AG_EXECUTABLE "" CACHE FILEPATH "An agc that runs on this machine, for a cross build")

# ag_add_checker(name SPEC x.ag [EXCLUDE_FROM_ALL])
# Makes the library `name`, whose headers are "x.hpp" and "x_views.hpp", and the program `name-check`.
function(ag_add_checker name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "EXCLUDE_FROM_ALL" "SPEC" "")
  if(NOT arg_SPEC OR arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "Usage: ag_add_checker(name SPEC x.ag [EXCLUDE_FROM_ALL])")
  endif()
  cmake_path(ABSOLUTE_PATH arg_SPEC NORMALIZE OUTPUT_VARIABLE spec)
  cmake_path(GET spec STEM LAST_ONLY stem)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/ag_generated/${name}")
  get_property(multi_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
  if(multi_config)
    string(APPEND folder "/$<CONFIG>")
  endif()
  set(base "${folder}/${stem}")
  set(agc ag::agc)
  if(AG_EXECUTABLE)
    set(agc "${AG_EXECUTABLE}")
  endif()

  add_custom_command(
    OUTPUT "${base}.stamp"
    BYPRODUCTS "${base}.cpp" "${base}.hpp" "${base}_views.hpp" "${base}_main.cpp"
    COMMAND "${agc}" gen "${spec}" -o "${folder}" --stamp --depfile "${base}.d"
    DEPENDS "${agc}" "${spec}"
    DEPFILE "${base}.d"
    COMMENT "Generating the checker ${name}"
    VERBATIM)

  add_library(${name} STATIC "${base}.stamp" "${base}.cpp" "${base}.hpp" "${base}_views.hpp")
  target_include_directories(${name} PUBLIC "$<BUILD_INTERFACE:${folder}>")
  target_link_libraries(${name} PUBLIC ag::runtime)

  add_executable(${name}-check "${base}_main.cpp")
  target_link_libraries(${name}-check PRIVATE ${name})
  target_link_options(${name}-check PRIVATE LINKER:--gc-sections)
  # Loading the shared C++ library would double the time for a small file, but not every system has the static one.
  check_linker_flag(CXX "-static-libstdc++;-static-libgcc" AG_STATIC_CXX_LIBRARY)
  if(AG_STATIC_CXX_LIBRARY)
    target_link_options(${name}-check PRIVATE -static-libstdc++ -static-libgcc)
  endif()

  set_target_properties(${name} ${name}-check PROPERTIES UNITY_BUILD OFF)
  if(arg_EXCLUDE_FROM_ALL)
    set_target_properties(${name} ${name}-check PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endfunction()
