find_package(Boost CONFIG REQUIRED COMPONENTS context)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(LibArchive REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(Threads REQUIRED)
find_package(yaml-cpp REQUIRED)
find_library(DW_LIBRARY dw REQUIRED)
if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  message(FATAL_ERROR "The checker runs only on x86-64. The tuned pool alone: -DPOOLBOOK_PROGRAM=OFF")
endif()

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_INSTALL_RPATH $ORIGIN)
set(include_roots ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/engine ${CMAKE_CURRENT_SOURCE_DIR}/tool)

# poolbook_part(NAME TYPE FOLDER... [USES LIBRARY...]): the library poolbook_NAME.
# It is compiled as one unit, which reads each header and instantiates each template once.
function(poolbook_part name type)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "USES")
  list(TRANSFORM arg_UNPARSED_ARGUMENTS APPEND /*.cpp)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${arg_UNPARSED_ARGUMENTS})
  add_library(poolbook_${name} ${type} ${sources})
  set_target_properties(poolbook_${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_include_directories(poolbook_${name} PUBLIC ${include_roots})
  target_link_libraries(poolbook_${name} PUBLIC fmt::fmt ${arg_USES})
endfunction()

# The runner loads a compiled pool. Only its search is worth optimising.
poolbook_part(sim OBJECT engine/sim USES Boost::context)
poolbook_part(check OBJECT engine/check USES ${DW_LIBRARY})
poolbook_part(scenarios OBJECT scenarios)
poolbook_part(properties OBJECT properties USES rapidcheck)
foreach(part sim check) # a trace follows frame pointers through them
  target_compile_options(poolbook_${part} PRIVATE
    -O2 -fno-omit-frame-pointer -fno-semantic-interposition)
endforeach()
add_executable(poolbook-runner engine/main.cpp)
target_link_libraries(poolbook-runner PRIVATE
  poolbook_sim poolbook_check poolbook_scenarios poolbook_properties ${CMAKE_DL_LIBS})
target_link_options(poolbook-runner PRIVATE -no-pie) # the probes' addresses never change

# The library that checks a pool: everything under the commands. It is installed for other programs.
poolbook_part(driver OBJECT tool/base tool/diagnose tool/driver tool/recognise tool/report
  USES ${DW_LIBRARY} nlohmann_json::nlohmann_json)
target_compile_definitions(poolbook_driver PRIVATE POOLBOOK_CXX="${CMAKE_CXX_COMPILER}")
add_custom_command(OUTPUT catalogue.cpp COMMAND poolbook-runner --catalogue > catalogue.cpp
  DEPENDS poolbook-runner)
add_library(poolbook_catalogue OBJECT catalogue.cpp) # on its own, or it would wait for the driver
target_include_directories(poolbook_catalogue PRIVATE ${include_roots})
add_library(poolbook_checker SHARED $<TARGET_OBJECTS:poolbook_catalogue>)
add_library(poolbook::checker ALIAS poolbook_checker)
add_library(poolbook_runner ALIAS poolbook_checker)
set_target_properties(poolbook_checker PROPERTIES EXPORT_NAME checker)
# Or it could call the labs' copy of std::mutex::lock(), which is simulated.
target_link_options(poolbook_checker PRIVATE LINKER:-Bsymbolic-functions)
target_compile_features(poolbook_checker PUBLIC cxx_std_20)
target_link_libraries(poolbook_checker PRIVATE poolbook_driver Threads::Threads ${CMAKE_DL_LIBS})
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

# What a user does with it.
poolbook_part(uses STATIC tool/workbook tool/course tool/drill tool/interview
  USES poolbook_checker Boost::boost nlohmann_json::nlohmann_json LibArchive::LibArchive
  $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)
foreach(name workbook course drill interview)
  add_library(poolbook_${name} ALIAS poolbook_uses)
endforeach()
# The simulator takes over this library's own calls to the system.
poolbook_part(lab SHARED tool/lab USES poolbook_checker nlohmann_json::nlohmann_json)
target_include_directories(poolbook_lab PRIVATE ${PROJECT_SOURCE_DIR}/steps)
target_link_libraries(poolbook_lab PRIVATE poolbook_sim poolbook::pool ${CMAKE_DL_LIBS})
# Or another library could bind to its copy of std::mutex::lock, and land in the simulator.
set_target_properties(poolbook_lab PROPERTIES VISIBILITY_INLINES_HIDDEN ON)
target_link_options(poolbook_lab PRIVATE LINKER:-Bsymbolic,-z,lazy,-z,norelro)

file(GLOB commands CONFIGURE_DEPENDS tool/cli/*.cpp)
add_executable(poolbook ${commands})
set_target_properties(poolbook PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_definitions(poolbook PRIVATE POOLBOOK_VERSION="${PROJECT_VERSION}")
target_link_libraries(poolbook PRIVATE poolbook_uses poolbook_lab CLI11::CLI11)

# The library finds the runner, the references and the adapters beside itself.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share)
foreach(folder steps faults)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/share/${folder} SYMBOLIC)
endforeach()
