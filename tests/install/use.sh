#!/usr/bin/env bash
# Uses the poolbook on the PATH as a learner, an instructor and another project would.
# It writes into the current folder.
set -euo pipefail

# expect STATUS PATTERN COMMAND...: the command exits with STATUS, and prints a line with PATTERN.
expect() {
  local status=0 output
  output=$("${@:3}" 2>&1) || status=$?
  if [[ $status -ne $1 ]] || ! grep -qE -- "$2" <<<"$output"; then
    printf '%s\nFAILED: %s gave %s; wanted %s and "%s"\n' "$output" "${*:3}" "$status" "$1" "$2"
    exit 1
  fi
  echo "ok: ${*:3}"
}

expect 0 '^poolbook [0-9]+\.[0-9]+\.[0-9]+$' poolbook --version
expect 0 '^  poolbook grade ' poolbook --help
expect 0 'stale-release.* X +X +X +ok' poolbook matrix

expect 0 'step2\.hpp' poolbook init handout --through 2
expect 1 'fails step 1' poolbook check handout/step1.hpp --step 1
expect 0 'step1\.hpp fails churn' poolbook watch handout <<<q
poolbook solution 1 handout | patch --quiet handout/step1.hpp
expect 0 'passes step 1' poolbook check handout/step1.hpp --step 1

# What git would bring to another machine.
mv handout "my wörk"
rm -r "my wörk/.cache"
expect 0 '^ +2/2 +0/' poolbook grade "my wörk" --through 2
expect 0 'Generating done' cmake -S "my wörk" -B build
expect 0 'step2' cmake --build build
expect 0 '100% tests passed' ctest --test-dir build -R step1
expect 8 'step2\.hpp fails overload' ctest --test-dir build -R step2.overload --output-on-failure

expect 0 'sets step 1' poolbook handout homework --step 1
expect 0 'Upload autograder.zip' poolbook autograder homework
expect 0 '^poolbook/CMakeLists.txt$' cmake -E tar tf autograder.zip

mkdir project
sed 's/\bPool\b/Lender/g' "my wörk/step1.hpp" >project/lender.hpp
cat >project/CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.22)
project(other LANGUAGES CXX)
find_package(poolbook REQUIRED COMPONENTS program)
enable_testing()
poolbook_add_tests(lender FILE lender.hpp STEP 1 CLASS poolbook::step1::Lender)
poolbook_add_tests(own FILE lender.hpp FLAGS --fault churn)
add_executable(check-pool ../../check_pool.cpp)
target_link_libraries(check-pool PRIVATE poolbook::checker)
END
expect 0 'Generating done' cmake -S project -B project/build
expect 0 'lender' cmake --build project/build
expect 0 'lender\.churn .* Passed' ctest --test-dir project/build
expect 0 'own\.check .* Passed' ctest --test-dir project/build -R own
expect 1 '^overload breaks bounded' project/build/check-pool "my wörk/step2.hpp"
