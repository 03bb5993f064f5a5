# Somebody else's project. It sets no language standard: the target has to bring its own.
cmake_minimum_required(VERSION 3.22)
project(service LANGUAGES CXX)

if(POOLBOOK_URL)
  include(FetchContent)
  FetchContent_Declare(poolbook GIT_REPOSITORY ${POOLBOOK_URL} GIT_TAG main)
  FetchContent_MakeAvailable(poolbook)
else()
  find_package(poolbook REQUIRED)
endif()

add_executable(service main.cpp)
target_link_libraries(service PRIVATE poolbook::pool)

get_property(found GLOBAL PROPERTY PACKAGES_FOUND)
get_property(missing GLOBAL PROPERTY PACKAGES_NOT_FOUND)
set(wanted ${found} ${missing})
list(REMOVE_ITEM wanted poolbook Threads Git)
if(wanted)
  message(FATAL_ERROR "poolbook::pool should need only threads, but looked for: ${wanted}")
endif()
