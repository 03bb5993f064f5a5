# What find_package(poolbook) finds, in an installation and in the build folder alike.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
set(package_dir ${CMAKE_INSTALL_DATADIR}/cmake/poolbook)

# package_part(COMPONENT EXPORT FILE...): targets, and files of this folder, for one component.
function(package_part component export)
  export(EXPORT ${export} NAMESPACE poolbook::)
  install(EXPORT ${export} NAMESPACE poolbook:: DESTINATION ${package_dir} COMPONENT ${component})
  foreach(file ${ARGN})
    configure_file(.cmake/${file} ${file} COPYONLY)
    install(FILES .cmake/${file} DESTINATION ${package_dir} COMPONENT ${component})
  endforeach()
endfunction()

package_part(pool poolbook-targets poolbook-config.cmake)
write_basic_package_version_file(poolbook-config-version.cmake
  COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(FILES ${PROJECT_BINARY_DIR}/poolbook-config-version.cmake
  DESTINATION ${package_dir} COMPONENT pool)

if(POOLBOOK_PROGRAM)
  include(.cmake/install-program.cmake)
  package_part(program poolbook-program-targets poolbook-add-tests.cmake poolbook-tests.cpp.in)
  include(.cmake/debian.cmake)
endif()
