poolbook_tests(lab-tests USES poolbook_lab nlohmann_json::nlohmann_json)
