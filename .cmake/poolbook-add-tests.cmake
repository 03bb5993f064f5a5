# poolbook_add_tests(NAME FILE header STEP n [CLASS template])
#
# Adds the GoogleTest program NAME, and a CTest case NAME.CHECK for each fault and property that the
# step requires. Each case runs `poolbook check`, so an edit to the header needs no new build.
#
# poolbook_add_tests(NAME FILE source... [CLASS class] [FLAGS flag...])
#
# For a pool in its own shape. What is required of it follows from its code, so there is one CTest
# case, NAME.check, which runs the whole of `poolbook check` with those flags.
function(poolbook_add_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "STEP;CLASS" "FILE;FLAGS")
  list(LENGTH arg_FILE files)
  if(files EQUAL 0 OR DEFINED arg_UNPARSED_ARGUMENTS
     OR (DEFINED arg_STEP AND (files GREATER 1 OR DEFINED arg_FLAGS)))
    message(FATAL_ERROR "usage: poolbook_add_tests(NAME FILE header STEP n [CLASS template])\n"
      "or: poolbook_add_tests(NAME FILE source... [CLASS class] [FLAGS flag...])")
  endif()
  if(NOT DEFINED arg_STEP)
    if(DEFINED arg_CLASS)
      list(APPEND arg_FLAGS --class ${arg_CLASS})
    endif()
    add_test(NAME ${name}.check COMMAND poolbook::poolbook check ${arg_FILE} ${arg_FLAGS}
      WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    return()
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
