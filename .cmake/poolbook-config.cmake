# The component `pool` is the target poolbook::pool. The component `program`, where it is installed,
# is the targets poolbook::poolbook and poolbook::checker, and the function poolbook_add_tests().
include(CMakeFindDependencyMacro)
find_dependency(Threads)

include(${CMAKE_CURRENT_LIST_DIR}/poolbook-targets.cmake)
set(poolbook_pool_FOUND TRUE)

if(EXISTS ${CMAKE_CURRENT_LIST_DIR}/poolbook-program-targets.cmake)
  include(${CMAKE_CURRENT_LIST_DIR}/poolbook-program-targets.cmake)
  include(${CMAKE_CURRENT_LIST_DIR}/poolbook-add-tests.cmake)
  set(poolbook_program_FOUND TRUE)
endif()

foreach(poolbook_component ${poolbook_FIND_COMPONENTS})
  if(poolbook_FIND_REQUIRED_${poolbook_component} AND NOT poolbook_${poolbook_component}_FOUND)
    set(poolbook_FOUND FALSE)
    set(poolbook_NOT_FOUND_MESSAGE "The component ${poolbook_component} is not installed.")
  endif()
endforeach()
