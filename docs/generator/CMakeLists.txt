find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

# It needs no Doxygen, so the ordinary tests can use it.
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
list(REMOVE_ITEM sources main.cpp)
add_library(poolbook_book STATIC ${sources})
set_target_properties(poolbook_book PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(poolbook_book PUBLIC ${PROJECT_SOURCE_DIR}/docs)
target_link_libraries(poolbook_book PUBLIC poolbook_uses)

add_executable(poolbook-book EXCLUDE_FROM_ALL main.cpp)
set_target_properties(poolbook-book PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(poolbook-book PRIVATE poolbook_book)
add_dependencies(poolbook-book poolbook)

add_custom_target(docs-copies
  COMMAND ${CMAKE_COMMAND} -E env POOLBOOK_CACHE=${PROJECT_BINARY_DIR}/cache
    $<TARGET_FILE:poolbook-book> ${PROJECT_SOURCE_DIR}
  COMMENT "Renewing the copies that the pages keep for a git host"
  VERBATIM)
add_dependencies(docs-copies poolbook-book)
