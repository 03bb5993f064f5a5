#!/usr/bin/env bash
# bare_root.sh BUILD_DIR FOLDER [gradescope|devcontainer]...: runs the set-up scripts of the
# Gradescope zip and of the dev container, each in a bare Debian 12, and then uses what they made.
#
# It needs root and debootstrap. The roots stay in FOLDER; delete one to start it bare again.
set -euo pipefail

checkout=$(realpath "$(dirname "$(realpath "$0")")/../..")
poolbook=$(realpath "${1:?usage: bare_root.sh BUILD_DIR FOLDER [gradescope|devcontainer]...}")/poolbook
folder=$(realpath -m "${2:?name a folder for the roots}")
shift 2
[[ $# -gt 0 ]] || set -- gradescope devcontainer

# Nothing of this machine is seen there but /proc.
enter() {
  unshare --mount --pid --kill-child --mount-proc="/proc" --root="$root" \
    env -i HOME=/root PATH=/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin "$@"
}

set_up() {
  enter bash "$1" &>"$root.log" || { tail -n 30 "$root.log" && exit 1; }
}

descendants() {
  local child
  for child in $(pgrep -P "$1"); do echo "$child" && descendants "$child"; done
}

gradescope() {
  local home=$root/autograder
  rm -rf "$home"/{handout,submission,results}
  mkdir -p "$home"/{source,submission,results}
  "$poolbook" handout "$home/handout" >/dev/null
  "$poolbook" autograder "$home/handout" --out "$home/autograder.zip" >/dev/null
  (cd "$home/source" && cmake -E tar xf ../autograder.zip)
  set_up /autograder/source/setup.sh
  cp "$home/source/run_autograder" "$home"

  # A comment makes each a file that the cache has not seen. Step 4 is unlike its reference.
  local step=0 file
  for file in "$checkout"/steps/[123]_*/pool.hpp "$checkout/tests/pools/s4_53.hpp"; do
    { cat "$file" && echo "// $EPOCHREALTIME"; } >"$home/submission/step$((++step)).hpp"
  done

  local core start=$SECONDS peak=0 now
  core=$(taskset -cp $$ | grep -oE '[0-9]+$')
  taskset -c "$core" timeout 600 sh -c 'while :; do :; done' &
  busy=$!
  trap 'kill "$busy"' EXIT
  enter taskset -c "$core" /autograder/run_autograder &
  local grader=$!
  while kill -0 "$grader" 2>/dev/null; do
    now=$(ps -o rss= -p "$grader $(descendants "$grader" | xargs)" | awk '{ n += $1 } END { print n + 0 }') || true
    ((now < peak)) || peak=$now
    sleep 0.2
  done
  kill "$busy"
  trap - EXIT
  wait "$grader"
  echo "Graded in $((SECONDS - start)) s, with at most $((peak / 1024)) MiB resident in any sample."
  grep -x '  "score": 27,' "$home/results/results.json"
  ((SECONDS - start < 600 && peak < 750000))
}

devcontainer() {
  mkdir -p "$root/workspaces/poolbook"
  git -C "$checkout" ls-files -z | tar -C "$checkout" --null -T - -c | tar -C "$root/workspaces/poolbook" -x
  set_up /workspaces/poolbook/.devcontainer/setup.sh
  # shellcheck disable=SC2016  # the inner shell expands it
  enter sh -ec 'cd "$(mktemp -d)"; poolbook init; cp /workspaces/poolbook/steps/1_*/pool.hpp workbook/step1.hpp
    poolbook grade workbook --step 1' | grep '2/2  workbook'
}

if [[ ! -d $folder/bare ]]; then
  mkdir -p "$folder"
  debootstrap --variant=minbase bookworm "$folder/unfinished" >/dev/null
  cp /etc/hosts "$folder/unfinished/etc"
  mv "$folder/unfinished" "$folder/bare"
fi
for name in "$@"; do
  echo "== $name"
  root=$folder/$name
  [[ -d $root ]] || cp -a "$folder/bare" "$root"
  case $name in
    gradescope) gradescope ;;
    devcontainer) devcontainer ;;
    *) exit 2 ;;
  esac
done
