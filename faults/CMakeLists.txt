find_package(Boost REQUIRED COMPONENTS context)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(Threads REQUIRED)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# One library per folder. Each is compiled as one unit, which reads the standard headers once.
function(poolbook_part folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "OPTIMISE" "EXCEPT;USES")
  file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${folder}/*.cpp)
  list(REMOVE_ITEM sources ${arg_EXCEPT})
  add_library(poolbook_${folder} STATIC ${sources})
  set_target_properties(poolbook_${folder} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_include_directories(poolbook_${folder} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_compile_options(poolbook_${folder} PRIVATE ${arg_OPTIMISE})
  target_link_libraries(poolbook_${folder} PUBLIC ${arg_USES})
endfunction()

set(runner_only check/runner_main.cpp check/race_report.cpp check/property.cpp)

# Only the search is worth optimising. The rest is quicker to build without.
poolbook_part(sim OPTIMISE -O2 USES Boost::context)
poolbook_part(check OPTIMISE -O2 EXCEPT ${runner_only} USES poolbook_sim fmt::fmt)
poolbook_part(scenarios USES poolbook_check)
set(catalogue $<LINK_LIBRARY:WHOLE_ARCHIVE,poolbook_scenarios>)

# It loads a compiled pool, which calls the simulator in it. Only the pool is instrumented.
add_executable(poolbook-runner ${runner_only})
set_target_properties(poolbook-runner PROPERTIES ENABLE_EXPORTS ON UNITY_BUILD ON
  LINK_LIBRARY_OVERRIDE "WHOLE_ARCHIVE,poolbook_sim,poolbook_check")
target_include_directories(poolbook-runner PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(poolbook-runner PRIVATE ${catalogue} rapidcheck ${CMAKE_DL_LIBS})
target_link_options(poolbook-runner PRIVATE -fsanitize=thread -no-pie)

poolbook_part(runner USES ${catalogue} Threads::Threads)
target_compile_definitions(poolbook_runner PRIVATE POOLBOOK_CXX="${CMAKE_CXX_COMPILER}")
poolbook_part(report USES ${catalogue} nlohmann_json::nlohmann_json)

file(GLOB commands CONFIGURE_DEPENDS cli/*.cpp)
add_executable(poolbook ${commands})
set_target_properties(poolbook PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_definitions(poolbook PRIVATE POOLBOOK_VERSION="${PROJECT_VERSION}")
target_link_libraries(poolbook PRIVATE poolbook_runner poolbook_report CLI11::CLI11)
add_dependencies(poolbook poolbook-runner)

include(workbook/part.cmake)
include(lab/part.cmake)

# The program finds the references and the checker's headers beside itself.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share)
foreach(folder steps faults)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/share/${folder} SYMBOLIC)
endforeach()
