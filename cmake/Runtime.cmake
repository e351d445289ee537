file(GLOB_RECURSE runtime_sources CONFIGURE_DEPENDS src/*.cpp)
add_library(ag_runtime STATIC ${runtime_sources})
add_library(ag::runtime ALIAS ag_runtime)
set_target_properties(ag_runtime PROPERTIES EXPORT_NAME runtime POSITION_INDEPENDENT_CODE ON)
target_compile_features(ag_runtime PUBLIC cxx_std_20)
# The rest of -O3 takes longer to build, and checks no faster.
target_compile_options(ag_runtime PRIVATE -fno-semantic-interposition "$<$<CONFIG:Release>:-O2;-ftree-vectorize>")
target_include_directories(ag_runtime PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src> $<INSTALL_INTERFACE:include>)
target_include_directories(ag_runtime SYSTEM PRIVATE ${AG_XXHASH_HEADERS})
# The private libraries are headers, so that a checker links nothing but the runtime.
target_link_libraries(ag_runtime
  PUBLIC Boost::headers Threads::Threads
  PRIVATE "$<BUILD_INTERFACE:CLI11::CLI11;nlohmann_json::nlohmann_json>")
ag_unite(ag_runtime checking platform text diagnostics values lex types messages names parse defer check primitives)
ag_unite(ag_runtime driving contents host recovery exchange driver project api)
ag_unite(ag_runtime serving lsp cli)
set_source_files_properties(src/agrt/text/version.cpp PROPERTIES COMPILE_DEFINITIONS "AG_VERSION=\"${PROJECT_VERSION}\"")
