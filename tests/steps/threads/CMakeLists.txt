# The references as a user would compile them: real threads, and no simulator.
function(under_sanitizers name sanitizers)
  string(TOLOWER references-${name} target)
  add_executable(${target} references_test.cpp)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/steps)
  target_compile_options(${target} PRIVATE -fsanitize=${sanitizers} -fno-sanitize-recover=all -g1)
  target_link_options(${target} PRIVATE -fsanitize=${sanitizers})
  target_link_libraries(${target} PRIVATE GTest::gtest_main)
  gtest_discover_tests(${target} TEST_PREFIX ${name}. NO_PRETTY_TYPES DISCOVERY_TIMEOUT 60
    PROPERTIES TIMEOUT 600)
endfunction()

under_sanitizers(TSan thread)
under_sanitizers(ASan address,undefined)
