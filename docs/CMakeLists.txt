# `docs` builds the book into html/. `docs-check` tests what was built.
find_package(Doxygen 1.9.4 REQUIRED dot)
find_path(DOXYGEN_AWESOME_DIR doxygen-awesome.css PATH_SUFFIXES share/doxygen-awesome-css REQUIRED)

# Doxygen's own header, plus our scripts, so that it suits the installed version.
set(defaults ${CMAKE_CURRENT_BINARY_DIR}/defaults)
file(MAKE_DIRECTORY ${defaults})
execute_process(COMMAND ${DOXYGEN_EXECUTABLE} -w html header.html footer.html style.css
  WORKING_DIRECTORY ${defaults} COMMAND_ERROR_IS_FATAL ANY)
file(READ ${defaults}/header.html header)
file(READ theme/head.html head)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS theme/head.html)
string(REPLACE "</head>" "${head}</head>" header "${header}")
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/header.html "${header}")

configure_file(Doxyfile.in Doxyfile @ONLY)
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/labs)

set(with_cache ${CMAKE_COMMAND} -E env POOLBOOK_CACHE=${PROJECT_BINARY_DIR}/cache)
add_custom_target(docs
  COMMAND ${CMAKE_COMMAND} -E rm -rf generated html
  COMMAND ${with_cache} $<TARGET_FILE:poolbook-book> ${PROJECT_SOURCE_DIR} generated
  COMMAND Doxygen::doxygen Doxyfile
  COMMENT "Running the checker, and building the book"
  VERBATIM)
add_dependencies(docs poolbook-book)

add_subdirectory(labs)
add_dependencies(docs lab-plots)
