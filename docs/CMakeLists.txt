# `docs` builds the book into html/. `docs-check` tests what was built.
find_package(Doxygen 1.9.4 REQUIRED dot)
find_path(DOXYGEN_AWESOME_DIR doxygen-awesome.css PATH_SUFFIXES share/doxygen-awesome-css REQUIRED)
find_file(LUNR_SCRIPT lunr.min.js PATH_SUFFIXES share/javascript/lunr REQUIRED)

file(GLOB scripts CONFIGURE_DEPENDS theme/*.js)
list(JOIN scripts "\" \"" scripts)
configure_file(Doxyfile.in Doxyfile @ONLY)
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/labs)

set(with_cache ${CMAKE_COMMAND} -E env POOLBOOK_CACHE=${PROJECT_BINARY_DIR}/cache)
add_custom_target(docs
  COMMAND ${CMAKE_COMMAND} -E rm -rf generated html
  COMMAND ${with_cache} $<TARGET_FILE:poolbook-book> ${PROJECT_SOURCE_DIR} generated
  COMMAND Doxygen::dot -Tsvg -o labs/states.svg ${CMAKE_CURRENT_SOURCE_DIR}/diagrams/states.dot
  COMMAND Doxygen::doxygen Doxyfile
  COMMENT "Running the checker, and building the book"
  VERBATIM)
add_dependencies(docs poolbook-book)

add_subdirectory(labs)
add_dependencies(docs lab-plots)
