include(CMakePackageConfigHelpers)

# The folders are fixed because agc finds them relative to itself.
install(TARGETS ag_runtime EXPORT ag ARCHIVE DESTINATION lib)
install(DIRECTORY src/agrt DESTINATION include FILES_MATCHING PATTERN *.hpp)
if(TARGET agc)
  install(TARGETS agc ag_generator ag_testing EXPORT ag RUNTIME DESTINATION bin ARCHIVE DESTINATION lib)
  install(FILES ag/testing/googletest.hpp ag/testing/spec_tests.hpp DESTINATION include/ag/testing)
endif()
install(DIRECTORY spec/lib DESTINATION share/ag OPTIONAL)
# The docs, and all that they link to.
install(DIRECTORY docs editors examples generated spec DESTINATION share/doc/ag
        PATTERN node_modules EXCLUDE PATTERN *.d EXCLUDE PATTERN *.stamp EXCLUDE)
install(DIRECTORY tests/spec/composed DESTINATION share/doc/ag/tests/spec)
install(FILES CHANGELOG.md Makefile.gen README.md environment.yml DESTINATION share/doc/ag)

install(EXPORT ag NAMESPACE ag:: FILE agTargets.cmake DESTINATION lib/cmake/ag)
write_basic_package_version_file(agConfigVersion.cmake COMPATIBILITY SameMinorVersion)
file(GLOB public_modules CONFIGURE_DEPENDS cmake/Ag*.cmake)
install(FILES cmake/agConfig.cmake ${PROJECT_BINARY_DIR}/agConfigVersion.cmake ${public_modules}
        DESTINATION lib/cmake/ag)

configure_file(cmake/ag.pc.in ag.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/ag.pc DESTINATION lib/pkgconfig)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_PACKAGE_CONTACT "The ag authors")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++ (>= 4:12), libboost1.81-dev | libboost-dev (>= 1.81)")
  # For `agc test --compiled` and ag::testing.
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libfmt-dev, libutf8proc-dev")
  include(CPack)
endif()
