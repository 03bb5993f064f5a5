add_executable(poolbook-lesson lesson.cpp)
target_link_libraries(poolbook-lesson PRIVATE poolbook_test_support)
add_dependencies(poolbook-lesson poolbook-runner)
foreach(step 1 2 3 4)
  gtest_discover_tests(poolbook-lesson TEST_FILTER LessonStep${step}.* DISCOVERY_TIMEOUT 60
    PROPERTIES ENVIRONMENT ${test_cache} LABELS step${step})
endforeach()

# These cases are red on purpose, so CTest sees them only in the Lesson configuration.
get_property(lists DIRECTORY PROPERTY TEST_INCLUDE_FILES)
file(CONFIGURE OUTPUT on-request.cmake @ONLY CONTENT [[
if(CTEST_CONFIGURATION_TYPE STREQUAL Lesson)
  set(lists "@lists@")
  foreach(list IN LISTS lists)
    include("${list}")
  endforeach()
endif()
]])
set_property(DIRECTORY PROPERTY TEST_INCLUDE_FILES ${CMAKE_CURRENT_BINARY_DIR}/on-request.cmake)
