#!/usr/bin/env bash
# Makes a bare Debian ready for the workbook. It runs once, as root.
set -euo pipefail
cd "$(dirname "$(realpath "$0")")/.."

export DEBIAN_FRONTEND=noninteractive
apt-get update
apt-get install -y --no-install-recommends ca-certificates clangd git less make
bash run matrix # builds, and precompiles the headers
ln -sf "$PWD/build/poolbook" /usr/local/bin/poolbook
