# Not one unit, as the other suites are: some of these files rename the standard types.
file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
add_executable(simulator-tests ${sources})
target_include_directories(simulator-tests PRIVATE ..)
target_link_libraries(simulator-tests PRIVATE poolbook_sim GTest::gmock_main)
gtest_discover_tests(simulator-tests DISCOVERY_TIMEOUT 60)
