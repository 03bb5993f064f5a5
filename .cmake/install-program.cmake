# The program finds its files beside its real path, so lib/poolbook has the shape of the build
# folder, and bin holds only a link. An installation can therefore be moved.
set(program_dir lib/poolbook)

install(TARGETS poolbook poolbook_checker EXPORT poolbook-program-targets
  DESTINATION ${program_dir} COMPONENT program)
install(TARGETS poolbook-runner poolbook_lab DESTINATION ${program_dir} COMPONENT program)
# What is read at run time, the headers of poolbook::checker, and the source for an autograder.
install(DIRECTORY steps faults .cmake DESTINATION ${program_dir}/share COMPONENT program)
install(FILES run CMakeLists.txt LICENSE DESTINATION ${program_dir}/share COMPONENT program)
install(DIRECTORY ${PROJECT_BINARY_DIR}/include DESTINATION ${program_dir} COMPONENT program)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright COMPONENT program)

file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/install)
file(CREATE_LINK ../${program_dir}/poolbook ${PROJECT_BINARY_DIR}/install/poolbook SYMBOLIC)
install(FILES ${PROJECT_BINARY_DIR}/install/poolbook DESTINATION bin COMPONENT program)
