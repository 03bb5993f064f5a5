# `docs-check`: the built site's links, its pages in Chromium, and the linter and type checker.
# Building `docs` has already refused undocumented names, and invariants without code or a check.
add_executable(poolbook-odd-page EXCLUDE_FROM_ALL odd_page.cpp)
set_target_properties(poolbook-odd-page PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(poolbook-odd-page PRIVATE poolbook_book)
add_dependencies(poolbook-odd-page poolbook)

set(installed ${CMAKE_CURRENT_SOURCE_DIR}/node_modules/.package-lock.json)
add_custom_command(OUTPUT ${installed}
  COMMAND npm ci
  DEPENDS package-lock.json
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  VERBATIM)

add_custom_target(docs-check
  COMMAND npm run --silent lint
  COMMAND ${CMAKE_COMMAND} -E env POOLBOOK_CACHE=${PROJECT_BINARY_DIR}/cache
    POOLBOOK_BUILD=${PROJECT_BINARY_DIR} npm test --silent
  DEPENDS ${installed}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Testing the book"
  USES_TERMINAL VERBATIM)
add_dependencies(docs-check docs poolbook-odd-page)
