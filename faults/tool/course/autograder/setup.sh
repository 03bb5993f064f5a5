#!/usr/bin/env bash
# Gradescope runs this once, as root, to make the image that grades each submission.
set -euo pipefail
cd /autograder/source

DEBIAN_FRONTEND=noninteractive bash poolbook/run --version

# Fills the cache, so that no submission pays for the headers or the starters.
export POOLBOOK_CACHE=/autograder/cache
poolbook/build/poolbook grade "$(mktemp -d)" --assignment assignment.conf >/dev/null
