#!/usr/bin/env bash
# Gradescope allows 600 s and 768 MB by default.
#
# Time: four steps take at most 4 x 120 s. The results are written again before each step, so what
# has been graded is there even if `timeout` has to end the run.
# Memory: one program runs at a time, either a compiler (640 MiB) or a runner (400 MiB).
export POOLBOOK_CACHE=/autograder/cache POOLBOOK_JOBS=1 POOLBOOK_COMPILER_MIB=640
cd /autograder || exit
exec timeout 570 source/poolbook/build/poolbook grade submission --layout one \
  --assignment source/assignment.conf --time-limit 120 --gradescope results/results.json
