poolbook_tests(workbook-tests USES poolbook_workbook nlohmann_json::nlohmann_json)

# A benchmark, so no test runs it.
add_executable(watch-latency latency.cpp)
target_link_libraries(watch-latency PRIVATE poolbook_test_support poolbook_workbook)
add_dependencies(watch-latency poolbook)
