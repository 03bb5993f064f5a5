# Builds and runs consumer/ in a temporary folder, as somebody else's project would.
cmake_minimum_required(VERSION 3.22)

execute_process(COMMAND mktemp -d
  OUTPUT_VARIABLE scratch OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)

function(run)
  execute_process(COMMAND ${ARGN} WORKING_DIRECTORY ${scratch} RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    file(REMOVE_RECURSE ${scratch})
    list(JOIN ARGN " " command)
    message(FATAL_ERROR "failed (${status}): ${command}")
  endif()
endfunction()

set(configure ${CMAKE_COMMAND} -G ${GENERATOR} -DCMAKE_CXX_COMPILER=${COMPILER})

# A copy, so that the test sees uncommitted changes, and works where there is no repository.
set(sources CMakeLists.txt .cmake steps faults tests docs)
list(TRANSFORM sources PREPEND ${CMAKE_CURRENT_LIST_DIR}/../../../)
file(COPY ${sources} DESTINATION ${scratch}/poolbook)
file(COPY ${CMAKE_CURRENT_LIST_DIR}/consumer DESTINATION ${scratch})

if(WAY STREQUAL FindPackage)
  run(${configure} -S poolbook -B poolbook/build -DPOOLBOOK_PROGRAM=OFF)
  run(${CMAKE_COMMAND} --install poolbook/build --prefix ${scratch}/prefix)
  file(REMOVE_RECURSE ${scratch}/poolbook)
  run(${configure} -S consumer -B build -DCMAKE_PREFIX_PATH=${scratch}/prefix)
elseif(WAY STREQUAL AsPasted)
  # The book's CMake block, unchanged. Its program also runs the C++ blocks of the policy pages.
  set(pages ${scratch}/poolbook/docs/pages)
  file(READ ${pages}/tuned-pool.md page)
  string(REGEX MATCH "```cmake\n([^`]*)```" block "${page}")
  file(WRITE ${scratch}/CMakeLists.txt "${CMAKE_MATCH_1}")
  file(COPY ${scratch}/consumer/main.cpp DESTINATION ${scratch})
  file(APPEND ${scratch}/main.cpp [[
    #include <iostream>
    struct Connection {};
    const poolbook::Lifecycle<Connection> hooks{[] { return std::make_unique<Connection>(); },
                                                [](Connection&) { return true; }};
  ]])
  file(GLOB policies ${pages}/policies/*.md)
  foreach(policy ${policies})
    file(READ ${policy} page)
    if(NOT page MATCHES "```cpp\n([^`]*)```")
      file(REMOVE_RECURSE ${scratch})
      message(FATAL_ERROR "${policy} does not show how to turn its policy on")
    endif()
    string(MAKE_C_IDENTIFIER ${policy} name)
    file(APPEND ${scratch}/main.cpp "const bool ran${name} = [] {\n${CMAKE_MATCH_1} return true; }();\n")
  endforeach()
  run(${configure} -S . -B build)
else()
  # Under a git hook these name the real repository, which the commit below must not touch.
  unset(ENV{GIT_DIR})
  unset(ENV{GIT_INDEX_FILE})
  unset(ENV{GIT_WORK_TREE})
  set(ENV{GIT_CONFIG_GLOBAL} /dev/null)
  set(git ${GIT} -C poolbook -c user.name=test -c user.email=test@example.invalid)
  run(${git} init --quiet --initial-branch=main)
  run(${git} add .)
  run(${git} commit --quiet --message=copy)
  run(${configure} -S consumer -B build -DPOOLBOOK_URL=file://${scratch}/poolbook)
endif()

run(${CMAKE_COMMAND} --build build)
run(${scratch}/build/service)
file(REMOVE_RECURSE ${scratch})
