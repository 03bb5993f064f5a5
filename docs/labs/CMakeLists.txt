# The book's tables and plots: every lab is run with its defaults, and gnuplot draws the result.
find_program(GNUPLOT gnuplot REQUIRED)

add_executable(lab-figures figures.cpp gnuplot.cpp)
set_target_properties(lab-figures PROPERTIES UNITY_BUILD ON)
target_link_libraries(lab-figures PRIVATE poolbook_lab poolbook_book)

set(folder ${PROJECT_BINARY_DIR}/docs/labs)
set(style ${CMAKE_CURRENT_SOURCE_DIR}/style.gp)
add_custom_command(OUTPUT ${folder}/lab-plots.stamp
  COMMAND lab-figures ${GNUPLOT} ${style} ${folder}
  COMMAND ${CMAKE_COMMAND} -E touch ${folder}/lab-plots.stamp
  DEPENDS lab-figures ${style}
  COMMENT "Running the labs, and drawing their plots"
  VERBATIM)
add_custom_target(lab-plots DEPENDS ${folder}/lab-plots.stamp)

# Timings need an idle machine, so the book quotes recorded runs. To renew them:
#   ./run bench > docs/labs/recorded/bench.txt
#   ./run postgres > docs/labs/recorded/postgres.txt
configure_file(recorded/bench.txt ${folder}/bench.log COPYONLY) # Doxygen colours a .txt as C++
