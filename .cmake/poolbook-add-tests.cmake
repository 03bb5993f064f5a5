# poolbook_add_tests(NAME FILE header STEP n [CLASS template])
#
# Adds the GoogleTest program NAME, and a CTest case NAME.CHECK for each fault and property that the
# step requires. Each case runs `poolbook check`, so an edit to the header needs no new build.
function(poolbook_add_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "FILE;STEP;CLASS" "")
  if(NOT DEFINED arg_FILE OR NOT DEFINED arg_STEP OR DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "usage: poolbook_add_tests(NAME FILE header STEP n [CLASS template])")
  endif()
  find_package(GTest REQUIRED)

  get_target_property(configurations poolbook::poolbook IMPORTED_CONFIGURATIONS)
  list(GET configurations 0 configuration)
  get_target_property(program poolbook::poolbook IMPORTED_LOCATION_${configuration})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${program})
  execute_process(COMMAND ${program} list --step ${arg_STEP}
    OUTPUT_VARIABLE checks COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL "[^\n]+" checks ${checks})

  cmake_path(ABSOLUTE_PATH arg_FILE NORMALIZE OUTPUT_VARIABLE header)
  string(MAKE_C_IDENTIFIER ${name} suite)
  set(cases "")
  foreach(check ${checks})
    string(MAKE_C_IDENTIFIER ${check} case)
    string(APPEND cases "TEST(${suite}, ${case}) { EXPECT_TRUE(holds(\"${check}\")); }\n")
    add_test(NAME ${name}.${case} COMMAND ${name} --gtest_filter=${suite}.${case})
  endforeach()
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${name}-tests.cpp)
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/poolbook-tests.cpp.in ${source} @ONLY)

  # The header is listed so that an IDE reads it as C++20.
  add_executable(${name} ${source} ${header})
  target_compile_features(${name} PRIVATE cxx_std_20)
  target_link_libraries(${name} PRIVATE GTest::gtest_main)
endfunction()
