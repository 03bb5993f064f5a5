# Somebody else's project. It sets no language standard: the target has to bring its own.
cmake_minimum_required(VERSION 3.25)
project(service LANGUAGES CXX)

if(POOLBOOK_URL)
  # [fetch_content]
  include(FetchContent)
  FetchContent_Declare(poolbook GIT_REPOSITORY ${POOLBOOK_URL} GIT_TAG main)
  FetchContent_MakeAvailable(poolbook)
  # [fetch_content]
else()
  # [find_package]
  find_package(poolbook REQUIRED)
  # [find_package]
endif()

# [link]
add_executable(service main.cpp)
target_link_libraries(service PRIVATE poolbook::pool)
# [link]

get_property(found GLOBAL PROPERTY PACKAGES_FOUND)
get_property(missing GLOBAL PROPERTY PACKAGES_NOT_FOUND)
set(wanted ${found} ${missing})
list(REMOVE_ITEM wanted poolbook Threads Git)
if(wanted)
  message(FATAL_ERROR "poolbook::pool should need only threads, but looked for: ${wanted}")
endif()
