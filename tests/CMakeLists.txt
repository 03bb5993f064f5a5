find_package(GTest REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
include(GoogleTest)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(test_cache POOLBOOK_CACHE=${PROJECT_BINARY_DIR}/cache)

add_library(poolbook_test_support INTERFACE)
target_include_directories(poolbook_test_support INTERFACE . ${PROJECT_SOURCE_DIR}/docs)
target_compile_definitions(poolbook_test_support INTERFACE POOLBOOK_ROOT="${PROJECT_SOURCE_DIR}")
target_link_libraries(poolbook_test_support INTERFACE
  poolbook_checker fmt::fmt nlohmann_json::nlohmann_json GTest::gmock_main)

# poolbook_tests(NAME FOLDER... [USES LIBRARY...]): the folders' *_test.cpp, as one program.
function(poolbook_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES")
  list(TRANSFORM arg_UNPARSED_ARGUMENTS APPEND /*_test.cpp)
  file(GLOB sources CONFIGURE_DEPENDS ${arg_UNPARSED_ARGUMENTS})
  add_executable(${name} ${sources})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_link_libraries(${name} PRIVATE poolbook_test_support ${arg_USES})
  add_dependencies(${name} poolbook)
  gtest_discover_tests(${name} NO_PRETTY_VALUES DISCOVERY_TIMEOUT 60
    PROPERTIES ENVIRONMENT ${test_cache} TIMEOUT 600)
endfunction()

poolbook_tests(checker-tests engine/check scenarios pitfalls properties tool/driver
  tool/diagnose tool/recognise tool/cli tool/lab USES poolbook_lab)
poolbook_tests(use-tests tool/workbook tool/course tool/drill tool/interview docs docs/generator
  docs/examples USES poolbook_book)

# The referee alone: no simulator, and no compiler.
file(GLOB rules ${PROJECT_SOURCE_DIR}/faults/engine/check/referee*.cpp)
add_executable(referee-tests engine/check/referee/rules_test.cpp ${rules})
set_target_properties(referee-tests PROPERTIES UNITY_BUILD ON)
target_include_directories(referee-tests PRIVATE ${PROJECT_SOURCE_DIR}/faults/engine)
target_link_libraries(referee-tests PRIVATE GTest::gtest_main)
gtest_discover_tests(referee-tests DISCOVERY_TIMEOUT 60)

# The simulator alone.
file(GLOB sources CONFIGURE_DEPENDS engine/sim/*_test.cpp)
add_executable(simulator-tests ${sources})
target_include_directories(simulator-tests PRIVATE .)
target_link_libraries(simulator-tests PRIVATE poolbook_sim GTest::gmock_main ${CMAKE_DL_LIBS})
gtest_discover_tests(simulator-tests DISCOVERY_TIMEOUT 60)

# These only have to compile: a scenario in the older names, and the manual's example.
add_library(older-scenario OBJECT scenarios/older_names.cpp)
target_link_libraries(older-scenario PRIVATE poolbook_check poolbook_sim)
add_executable(check-pool ${PROJECT_SOURCE_DIR}/docs/examples/check_pool.cpp)
target_link_libraries(check-pool PRIVATE poolbook::checker)

# A benchmark, so no test runs it.
add_executable(watch-latency EXCLUDE_FROM_ALL tool/workbook/latency.cpp)
target_link_libraries(watch-latency PRIVATE poolbook_test_support poolbook_uses)
add_dependencies(watch-latency poolbook)

# It takes minutes, so no test runs it.
add_executable(drill-sweep EXCLUDE_FROM_ALL tool/drill/sweep.cpp)
target_link_libraries(drill-sweep PRIVATE poolbook_test_support poolbook_uses)
add_dependencies(drill-sweep poolbook)

add_subdirectory(steps/lesson)
add_subdirectory(steps/threads)
add_subdirectory(steps/tuned)
