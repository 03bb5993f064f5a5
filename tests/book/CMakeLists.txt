# Tests of the book's generator. Those of the built site are in site/, behind `docs-check`.
add_subdirectory(${PROJECT_SOURCE_DIR}/docs/generator generator)
poolbook_tests(book-tests USES poolbook_book)
