# The labs run the real pools in the simulator, without ThreadSanitizer. Link this library to no
# program that also uses a pool on real threads: the two builds of the pool would share their names.
poolbook_part(lab USES poolbook_sim fmt::fmt)
file(GLOB lab_sources CONFIGURE_DEPENDS lab/model/*.cpp lab/labs/*.cpp)
target_sources(poolbook_lab PRIVATE ${lab_sources})
target_include_directories(poolbook_lab PRIVATE ${PROJECT_SOURCE_DIR}/steps)
target_link_libraries(poolbook_lab PRIVATE poolbook::pool)
target_link_libraries(poolbook PRIVATE poolbook_lab)
