find_package(benchmark REQUIRED)
find_package(Poco REQUIRED COMPONENTS Foundation)
# Debian's SOCI comes without a CMake package.
find_library(POOLBOOK_SOCI_LIBRARY soci_core REQUIRED)
find_path(POOLBOOK_SOCI_INCLUDE soci/connection-pool.h REQUIRED)

add_executable(poolbook-bench main.cpp summary.cpp)
target_include_directories(poolbook-bench PRIVATE ${PROJECT_SOURCE_DIR})
target_include_directories(poolbook-bench SYSTEM PRIVATE ${POOLBOOK_SOCI_INCLUDE})
target_link_libraries(poolbook-bench PRIVATE
  poolbook::pool benchmark::benchmark Poco::Foundation ${POOLBOOK_SOCI_LIBRARY})
# The peers come optimised, so the comparison is fair only if ours is too, in any build type.
target_compile_options(poolbook-bench PRIVATE -O2)
