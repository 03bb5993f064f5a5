poolbook_tests(example-tests)
target_include_directories(example-tests PRIVATE ${PROJECT_SOURCE_DIR}/docs)
