find_package(Boost CONFIG REQUIRED COMPONENTS context)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(Threads REQUIRED)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_INSTALL_RPATH $ORIGIN)
set(include_roots ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/engine ${CMAKE_CURRENT_SOURCE_DIR}/tool)

# poolbook_part(FOLDER TYPE [LIBRARY...]): the library poolbook_NAME, for the folder called NAME.
# It is compiled as one unit, which reads the standard headers once.
function(poolbook_part folder type)
  cmake_path(GET folder FILENAME name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(poolbook_${name} ${type} ${sources})
  set_target_properties(poolbook_${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_include_directories(poolbook_${name} PUBLIC ${include_roots})
  target_link_libraries(poolbook_${name} PUBLIC fmt::fmt ${ARGN})
endfunction()

# The runner loads a compiled pool. Only its search is worth optimising.
poolbook_part(engine/sim STATIC Boost::context)
poolbook_part(engine/check STATIC poolbook_sim)
poolbook_part(scenarios STATIC poolbook_check)
poolbook_part(properties STATIC poolbook_check rapidcheck)
target_compile_options(poolbook_sim PRIVATE -O2)
target_compile_options(poolbook_check PRIVATE -O2)
add_executable(poolbook-runner engine/main.cpp engine/race_report.cpp)
set_target_properties(poolbook-runner PROPERTIES ENABLE_EXPORTS ON UNITY_BUILD ON
  LINK_LIBRARY_OVERRIDE "WHOLE_ARCHIVE,poolbook_sim,poolbook_check,poolbook_scenarios")
target_link_libraries(poolbook-runner PRIVATE poolbook_scenarios poolbook_properties ${CMAKE_DL_LIBS})
target_link_options(poolbook-runner PRIVATE -fsanitize=thread -no-pie)

# The library that checks a pool: everything under the commands. It is installed for other programs.
poolbook_part(tool/base OBJECT)
poolbook_part(tool/driver OBJECT)
poolbook_part(tool/report OBJECT nlohmann_json::nlohmann_json)
target_compile_definitions(poolbook_driver PRIVATE POOLBOOK_CXX="${CMAKE_CXX_COMPILER}")
add_custom_command(OUTPUT catalogue.cpp COMMAND poolbook-runner --catalogue > catalogue.cpp
  DEPENDS poolbook-runner)
add_library(poolbook_checker SHARED catalogue.cpp)
add_library(poolbook::checker ALIAS poolbook_checker)
add_library(poolbook_runner ALIAS poolbook_checker)
set_target_properties(poolbook_checker PROPERTIES EXPORT_NAME checker)
target_compile_features(poolbook_checker PUBLIC cxx_std_20)
target_link_libraries(poolbook_checker PRIVATE poolbook_base poolbook_driver poolbook_report
  Threads::Threads ${CMAKE_DL_LIBS})
target_include_directories(poolbook_checker PUBLIC
  "$<BUILD_INTERFACE:${include_roots};${PROJECT_BINARY_DIR}/include>"
  $<INSTALL_INTERFACE:lib/poolbook/include> $<INSTALL_INTERFACE:lib/poolbook/share/faults/engine>
  $<INSTALL_INTERFACE:lib/poolbook/share/faults/tool>)

# The paths by which programs have included that library.
foreach(header run compile matrix pitfall pool_file token trace)
  file(CONFIGURE OUTPUT ../include/runner/${header}.hpp CONTENT "#include \"driver/${header}.hpp\"\n")
endforeach()
foreach(header results fault invariant)
  file(CONFIGURE OUTPUT ../include/results/${header}.hpp CONTENT "#include \"protocol/${header}.hpp\"\n")
endforeach()

poolbook_part(tool/workbook STATIC poolbook_checker)
poolbook_part(tool/course STATIC poolbook_workbook nlohmann_json::nlohmann_json)
# Link this to no program that also uses a pool on real threads: the two would share their names.
poolbook_part(tool/lab STATIC poolbook_checker poolbook_sim nlohmann_json::nlohmann_json poolbook::pool)
target_include_directories(poolbook_lab PRIVATE ${PROJECT_SOURCE_DIR}/steps)
file(GLOB lab_reports tool/lab/*_text.cpp tool/lab/*_json.cpp) # they rename no standard types
set_source_files_properties(${lab_reports} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

file(GLOB commands CONFIGURE_DEPENDS tool/cli/*.cpp)
add_executable(poolbook ${commands})
set_target_properties(poolbook PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_definitions(poolbook PRIVATE POOLBOOK_VERSION="${PROJECT_VERSION}")
target_link_libraries(poolbook PRIVATE poolbook_course poolbook_lab CLI11::CLI11)

# The library finds the runner, the references and the adapters beside itself.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share)
foreach(folder steps faults)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/share/${folder} SYMBOLIC)
endforeach()
