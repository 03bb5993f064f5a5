#!/usr/bin/env bash
# tests/tool/cli/speed.sh [OTHER]: measures the checker's speed from a fresh clone. It needs hyperfine.
# OTHER is another build of the program, to search beside.
set -euo pipefail

other=${1:+$(realpath "$1")}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
git clone -q "$(dirname "$(realpath "$0")")/../../.." "$work/clone"
cd "$work"
export POOLBOOK_CACHE=$work/cache

/usr/bin/time -f 'clone to matrix: %e s; largest process: %M KiB' clone/run >/dev/null
/usr/bin/time -f 'matrix: largest process: %M KiB' clone/build/poolbook >/dev/null
hyperfine --shell none --runs 10 clone/build/poolbook

# compare STEP FOLDER PROGRAM: `check` of a pool that was just edited, against a plain compile.
compare() {
  cp "clone/steps/$2/pool.hpp" pool.hpp
  printf '#include "pool.hpp"\nusing poolbook::step%s::Pool;\nint main() { %s }\n' "$1" "$3" >use.cpp
  hyperfine --warmup 1 --runs 10 --prepare 'echo // >>pool.hpp' \
    'g++ -std=c++20 -c use.cpp' "clone/build/poolbook check pool.hpp --step $1"
}

make='[] { return std::make_unique<int>(); }'
compare 2 2_bound "Pool<int> pool($make, 2); pool.release(pool.acquire());"
compare 4 4_lease "Pool<int> pool({$make}, 2); return *pool.acquire(std::chrono::seconds(1));"

deep='check pool.hpp --step 4 --bound 4'
hyperfine --shell none --warmup 1 --runs 5 "clone/build/poolbook $deep" ${other:+"$other $deep"}
