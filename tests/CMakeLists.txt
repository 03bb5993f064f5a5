find_package(GTest REQUIRED)
find_package(nlohmann_json REQUIRED)
include(GoogleTest)

# Test programs stand beside poolbook, because they find the runner and the references as it does.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(test_cache POOLBOOK_CACHE=${PROJECT_BINARY_DIR}/cache)

add_library(poolbook_test_support INTERFACE)
target_include_directories(poolbook_test_support INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(poolbook_test_support INTERFACE POOLBOOK_ROOT="${PROJECT_SOURCE_DIR}")
target_link_libraries(poolbook_test_support INTERFACE
  poolbook_runner poolbook_report GTest::gmock_main)

# poolbook_tests(NAME [USES LIBRARY...]): the calling folder's *_test.cpp, as one program.
function(poolbook_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES")
  file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
  add_executable(${name} ${sources})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_link_libraries(${name} PRIVATE poolbook_test_support ${arg_USES})
  add_dependencies(${name} poolbook)
  gtest_discover_tests(${name} NO_PRETTY_VALUES DISCOVERY_TIMEOUT 60
    PROPERTIES ENVIRONMENT ${test_cache} TIMEOUT 600)
endfunction()

# The benchmark and the database have options of their own.
file(GLOB suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
list(TRANSFORM suites REPLACE "/.*" "")
list(REMOVE_ITEM suites bench postgres)
foreach(suite ${suites})
  add_subdirectory(${suite})
endforeach()
