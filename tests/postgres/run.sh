#!/usr/bin/env bash
# Runs the demonstration against a throwaway PostgreSQL, which listens only on a Unix socket in a
# private folder. The exit status is the demonstration's, or 2 if it could not be started.
set -euo pipefail

fail() {
  echo "run.sh: $1" >&2
  exit 2
}

fail_with_log() {
  cat "$folder/log" >&2
  fail "$1"
}

clean_up() {
  trap '' INT TERM HUP
  local job
  for job in $(jobs -p); do kill "$job" 2>/dev/null || true; done
  wait
  rm -rf "$folder"
}

[[ $# -eq 1 ]] || fail "usage: run.sh BINARY, where BINARY is the built poolbook-postgres"
[[ -f $1 && -x $1 ]] || fail "$1 is not a program; build it with -DPOOLBOOK_POSTGRES=ON"
demonstration=$(realpath "$1")

# Debian keeps the server's programs off the PATH.
PATH=$PATH:$(pg_config --bindir 2>/dev/null || echo /usr/bin)
command -v initdb >/dev/null || fail "cannot find initdb; install the postgresql package"

# The user's own settings describe some other server.
unset "${!PG@}"

# Not in TMPDIR: a socket's path must be short, and the server's user must be able to reach it.
folder=$(mktemp -d /tmp/poolbook-postgres.XXXXXX)
trap clean_up EXIT
trap 'exit 129' HUP
trap 'exit 130' INT
trap 'exit 143' TERM
cd "$folder"

as_server=(env)
if [[ $EUID -eq 0 ]]; then
  id postgres >/dev/null 2>&1 || fail "the server refuses to run as root, and there is no postgres user"
  chown postgres "$folder"
  as_server=(setpriv --reuid=postgres --regid="$(id -g postgres)" --clear-groups)
fi

"${as_server[@]}" initdb --pgdata=data --username=admin --auth=trust --no-locale --no-sync \
  >log 2>&1 || fail_with_log "initdb failed"

# A child of this script, not a daemon, so that it can be stopped at any stage of its start.
"${as_server[@]}" postgres -D data -k "$folder" -p 5432 -c listen_addresses= \
  -c max_connections=50 -c fsync=off >log 2>&1 &
server=$!
until pg_isready --quiet --host="$folder" --port=5432 --username=admin --dbname=postgres; do
  kill -0 "$server" 2>/dev/null || fail_with_log "the server did not start"
  sleep 0.05
done

# In the background, because a signal interrupts `wait` but not a command in the foreground.
"$demonstration" "$folder" &
wait $!
