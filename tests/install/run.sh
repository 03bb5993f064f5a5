#!/usr/bin/env bash
# run.sh BUILD_DIR: uses poolbook from its Debian package, and from `cmake --install`.
#
# It needs root, because it installs the package on this machine, and then removes it.
set -euo pipefail

here=$(dirname "$(realpath "$0")")
checkout=$(realpath "$here/../..")
build=$(realpath "${1:?usage: run.sh BUILD_DIR}")

if dpkg --status poolbook &>/dev/null; then
  echo "The package poolbook is installed already, and this test would remove it." >&2
  exit 2
fi

scratch=$(mktemp -d)
trap 'dpkg --purge poolbook &>/dev/null; rm -rf "$scratch"' EXIT
cp "$here/use.sh" "$checkout/docs/examples/check_pool.cpp" "$scratch"
cd "$scratch"

# use BIN_DIR: runs use.sh in a mount namespace where the checkout and the build folder are empty.
use() {
  # shellcheck disable=SC2016  # the inner shell expands them
  unshare --mount sh -ec 'mount -t tmpfs none "$1"; mount -t tmpfs none "$2"; shift 2; exec "$@"' \
    sh "$build" "$checkout" \
    env -i -C "$(mktemp -d -p "$scratch")" PATH="$1:/usr/bin" HOME="$scratch" "$scratch/use.sh"
}

echo "== The Debian package"
cpack --config "$build/CPackConfig.cmake" -B "$scratch" >/dev/null
dpkg-deb --field poolbook_*.deb Depends | grep -E 'g\+\+-[0-9]+|clang-[0-9]+'
dpkg --install poolbook_*.deb >/dev/null
use /usr/bin
dpkg --purge poolbook >/dev/null

echo "== A prefix that has been moved"
cmake --install "$build" --prefix "$scratch/prefix" >/dev/null
mv prefix "moved préfix"
use "$scratch/moved préfix/bin"
