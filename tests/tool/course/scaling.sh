#!/usr/bin/env bash
# scaling.sh BUILD_DIR: grades Canvas downloads of 30 and of 300 students, and compares what they cost.
# No two files are the same. The time is that of the CPU, so other work disturbs it little.
# It needs GNU time.
set -euo pipefail

checkout=$(realpath "$(dirname "$(realpath "$0")")/../../..")
poolbook=$(realpath "${1:?usage: scaling.sh BUILD_DIR}")/poolbook
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export POOLBOOK_CACHE=$scratch/cache

# A third each: right, never reusing, and lending twice.
edits=('' 's/if (idle_.empty()) //' '/pop_back/d')

for size in 3 30 300; do # the first fills the cache with what every class shares
  mkdir "$size"
  for ((i = 0; i < size; ++i)); do
    { sed "${edits[i % 3]}" "$checkout/steps/1_reuse/pool.hpp" && echo "// $size $i"; } \
      >"$size/student${i}_$((1000 + i))_$((5000 + i))_step1.hpp"
  done
  (cd "$size" && cmake -E tar cf "../$size.zip" --format=zip -- *)
  command time -o "$size.time" -f '%U %S %e' \
    "$poolbook" grade "$size.zip" --step 1 --out "$size.out" >"$size.txt" 2>&1 &
  # The peak of the program itself: that of a compiler or a runner owes nothing to the class's size.
  while kill -0 $! 2>/dev/null; do
    peak=$(awk '/^VmHWM/ { print $2 }' "/proc/$(pgrep -P $!)/status" 2>/dev/null) || true
    [[ -z $peak ]] || echo "$peak" >"$size.peak"
    sleep 0.2
  done
  wait $!
  [[ $(grep -cE '^ +([0-9]+)/\1 .*student' "$size.txt") -eq $((size / 3)) ]]
done

paste <(cat {30,300}.time) <(cat {30,300}.peak) | awk '
  { cpu[NR] = $1 + $2; kib[NR] = $4
    printf "%3d submissions: %.0f s of CPU, %.0f s on the clock, %.1f MiB\n", 3 * 10 ^ NR, cpu[NR], $3, $4 / 1024 }
  END { printf "%.2f times the CPU, %.2f times the memory\n", cpu[2] / cpu[1], kib[2] / kib[1]
        exit !(cpu[2] <= 11 * cpu[1] && kib[2] <= 1.1 * kib[1]) }'
