find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(Git REQUIRED)
include(GoogleTest)

function(tuned_tests name prefix)
  add_executable(${name} ${ARGN})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(${name} PRIVATE poolbook::pool GTest::gmock_main)
  gtest_discover_tests(${name} TEST_PREFIX ${prefix} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
    PROPERTIES TIMEOUT 600)
endfunction()

file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
tuned_tests(tuned-tests Tuned ${sources})
target_link_libraries(tuned-tests PRIVATE rapidcheck)

# These are programs of their own: one replaces operator new, and the soak needs a sanitizer.
tuned_tests(tuned-costs Tuned costs.cpp)
target_link_options(tuned-costs PRIVATE LINKER:--wrap=pthread_mutex_unlock)
foreach(sanitizer Thread Address)
  string(TOLOWER ${sanitizer} flag)
  tuned_tests(tuned-soak-${flag} Tuned${sanitizer} soak.cpp)
  target_compile_options(tuned-soak-${flag} PRIVATE -fsanitize=${flag} -O1 -g1)
  target_link_options(tuned-soak-${flag} PRIVATE -fsanitize=${flag})
endforeach()

foreach(way FindPackage FetchContent AsPasted)
  add_test(NAME TunedConsumer.${way} COMMAND ${CMAKE_COMMAND}
    -DWAY=${way} -DGIT=${GIT_EXECUTABLE} -DCOMPILER=${CMAKE_CXX_COMPILER}
    "-DGENERATOR=${CMAKE_GENERATOR}" -P ${CMAKE_CURRENT_SOURCE_DIR}/consume.cmake)
endforeach()
