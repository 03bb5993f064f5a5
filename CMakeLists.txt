cmake_minimum_required(VERSION 3.25)
project(poolbook VERSION 0.1.0 LANGUAGES CXX
  DESCRIPTION "A workbook that teaches object pools by breaking them")

# Inside another project only the tuned pool is built, so that it needs none of our libraries.
option(POOLBOOK_PROGRAM "Build the poolbook program" ${PROJECT_IS_TOP_LEVEL})
option(POOLBOOK_TESTS "Build the tests" OFF)
option(POOLBOOK_BENCH "Build the benchmark" OFF)
option(POOLBOOK_POSTGRES "Build the PostgreSQL demonstration" OFF)

add_subdirectory(steps/tuned)

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_CXX_STANDARD 20)
  set(CMAKE_CXX_STANDARD_REQUIRED ON)
  set(CMAKE_CXX_EXTENSIONS OFF)
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow)
  include(.cmake/package.cmake)
endif()

if(POOLBOOK_PROGRAM)
  add_subdirectory(faults)
endif()
if(POOLBOOK_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(POOLBOOK_BENCH)
  add_subdirectory(tests/bench)
endif()
if(POOLBOOK_POSTGRES)
  add_subdirectory(tests/postgres)
endif()
