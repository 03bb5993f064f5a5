poolbook_tests(checker-tests USES nlohmann_json::nlohmann_json)
