# The tuned pool: headers only, and nothing beyond the standard library.
include(GNUInstallDirs)
find_package(Threads REQUIRED)

add_library(poolbook_pool INTERFACE)
add_library(poolbook::pool ALIAS poolbook_pool)
set_target_properties(poolbook_pool PROPERTIES EXPORT_NAME pool)
target_compile_features(poolbook_pool INTERFACE cxx_std_20)
target_include_directories(poolbook_pool INTERFACE
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(poolbook_pool INTERFACE Threads::Threads)

install(TARGETS poolbook_pool EXPORT poolbook-targets COMPONENT pool)
install(DIRECTORY include/poolbook DESTINATION ${CMAKE_INSTALL_INCLUDEDIR} COMPONENT pool)
