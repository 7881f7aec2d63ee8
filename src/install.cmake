include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/algorace)
set_target_properties(algorace_library PROPERTIES EXPORT_NAME algorace)
set_target_properties(algorace algorace-bench algorace_shared
  PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)

install(TARGETS algorace algorace-bench)
install(TARGETS algorace_shared DESTINATION ${CMAKE_INSTALL_LIBDIR}/algorace)
install(TARGETS algorace_library EXPORT algoraceTargets FILE_SET HEADERS)
install(EXPORT algoraceTargets NAMESPACE algorace:: DESTINATION ${package_folder})
install(FILES CHANGELOG.md LICENSE README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC PATTERN redraw.cc EXCLUDE REGEX "docs/CMakeLists.txt$" EXCLUDE)

file(WRITE ${PROJECT_BINARY_DIR}/algoraceConfig.cmake [[
include(CMakeFindDependencyMacro)
find_dependency(absl)
find_dependency(benchmark)
find_dependency(hwy)
find_dependency(Iconv)
include("${CMAKE_CURRENT_LIST_DIR}/algoraceTargets.cmake")
]])
write_basic_package_version_file(algoraceConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/algoraceConfig.cmake
  ${PROJECT_BINARY_DIR}/algoraceConfigVersion.cmake DESTINATION ${package_folder})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The algorace developers")
set(CPACK_PACKAGE_DESCRIPTION
  "Checks that variants of an algorithm agree, says which is fastest and how\nsure that is, and stops a slowdown in CI.")
set(CPACK_STRIP_FILES OFF) # Callgrind finds the timed loop by its symbols.
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS libdw1) # It is loaded on first use.
# The executables run without these. `race`, the gate, counting instructions and linking the library
# use them.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
  "g++, git, ccache, lld, strace, valgrind, libabsl-dev, libbenchmark-dev, libhwy-dev")
include(CPack)
