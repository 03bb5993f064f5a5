# `cpack` in the build folder makes poolbook_VERSION_ARCH.deb.
set(CPACK_GENERATOR DEB)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_PACKAGE_CONTACT "The poolbook maintainers")
set(CPACK_PACKAGE_DESCRIPTION "Checks, watches and grades C++ object pools under injected faults.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

# Each pool is compiled at run time, by the compiler that built the checker.
string(REGEX MATCH "^[0-9]+" major ${CMAKE_CXX_COMPILER_VERSION})
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  set(compiler "g++, g++-${major}")
else()
  set(compiler "clang-${major}, libclang-rt-${major}-dev")
endif()
set(CPACK_DEBIAN_PACKAGE_DEPENDS "${compiler}, binutils")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "cmake (>= 3.22), libgtest-dev, make")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "clangd, gdb")

include(CPack)
