find_package(PostgreSQL REQUIRED)

# run.sh starts a server for it.
add_executable(poolbook-postgres main.cpp)
target_include_directories(poolbook-postgres PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(poolbook-postgres PRIVATE poolbook::pool PostgreSQL::PostgreSQL)
