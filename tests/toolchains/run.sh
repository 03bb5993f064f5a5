#!/usr/bin/env bash
# run.sh FOLDER [oldest|newest]...: builds poolbook with the oldest and the newest toolchain that it
# supports, and checks that each gives the README's matrix and the engine's sample verdicts.
#
# It needs micromamba. The toolchains stay in FOLDER for the next run.
set -euo pipefail

checkout=$(realpath "$(dirname "$(realpath "$0")")/../..")
folder=$(realpath -m "${1:?usage: run.sh FOLDER [oldest|newest]...}")
shift
[[ $# -gt 0 ]] || set -- oldest newest

declare -A versions=(
  [oldest]="gxx_linux-64=11 cmake=3.22 fmt=8 cli11<2.4 boost-cpp=1.74"
  [newest]="gxx_linux-64=16 cmake=4 fmt=12 cli11 libboost-devel"
)
libraries=(ninja nlohmann_json rapidcheck elfutils libarchive yaml-cpp gmock)
cells() { grep -E '^[ *] [a-z-]+ +(ok|X|-) '; }

for name in "$@"; do
  prefix=$folder/$name
  build=$checkout/build/$name
  read -ra packages <<<"${versions[$name]}"
  [[ -d $prefix ]] ||
    micromamba create -y -p "$prefix" -c conda-forge "${packages[@]}" "${libraries[@]}" >/dev/null
  compiler=$prefix/bin/x86_64-conda-linux-gnu-g++
  echo "== GCC $("$compiler" -dumpfullversion), $("$prefix/bin/cmake" --version | sed -n 1p)"

  PATH=$prefix/bin:$PATH cmake -S "$checkout" -B "$build" -G Ninja -DPOOLBOOK_TESTS=ON \
    -DCMAKE_CXX_COMPILER="$compiler" -DCMAKE_CXX_FLAGS=-Werror -DCMAKE_PREFIX_PATH="$prefix" \
    -DCMAKE_EXE_LINKER_FLAGS="-Wl,-rpath,$prefix/lib,-rpath-link,$prefix/lib" >/dev/null
  ninja=("$prefix/bin/ninja" -C "$build" --quiet -k 0 -j "${POOLBOOK_JOBS:-$(nproc)}")
  "${ninja[@]}" poolbook

  export POOLBOOK_CACHE=$build/cache
  "$build/poolbook" matrix >"$build/matrix.txt"
  diff <(cells <"$checkout/README.md") <(cells <"$build/matrix.txt")
  echo "The matrix is the README's."
  "${ninja[@]}" checker-tests
  "$build/checker-tests" --gtest_brief=1 --gtest_filter='Uses.*:Samples.*'
done
