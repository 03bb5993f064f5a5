# What find_package(poolbook) finds.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
set(package_dir ${CMAKE_INSTALL_DATADIR}/cmake/poolbook)

write_basic_package_version_file(poolbook-config-version.cmake
  COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(EXPORT poolbook-targets NAMESPACE poolbook:: DESTINATION ${package_dir} COMPONENT pool)
install(FILES .cmake/poolbook-config.cmake ${PROJECT_BINARY_DIR}/poolbook-config-version.cmake
  DESTINATION ${package_dir} COMPONENT pool)
