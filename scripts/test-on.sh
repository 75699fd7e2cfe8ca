#!/usr/bin/env bash
# Runs a dialect's tests against the last build, on a throwaway server other than the usual one.
#
#   scripts/test-on.sh pgbouncer postgres-tls mysql-8.4 mysql-9.6
set -euo pipefail
cd "$(dirname "$0")/.."
[ $# -gt 0 ] || { echo "usage: $0 SERVER…" >&2 && exit 2; }

export ROWMILL_SERVICES=${TMPDIR:-/tmp}/rowmill-other-services-$$
trap 'scripts/services.sh stop' EXIT
unset $(compgen -e | grep -E '^(ROWMILL_)?TEST_')

for server in "$@"; do (
  echo "Testing on $server"
  suites=(packages/sql packages/engine/test/{distributed,several-tables} packages/cli/test/databases)
  case $server in
    pgbouncer) needs=postgres dialect=postgres variable=TEST_POSTGRES_URL from=TEST_PGBOUNCER_URL ;;
    postgres-tls) needs= dialect=postgres variable=TEST_POSTGRES_URL from=TEST_POSTGRES_TLS_URL ;;
    mysql-*) needs= dialect=mysql variable=TEST_MYSQL_URL from=TEST_ORACLE_MYSQL_URL ;;
    *) echo "There is no server named $server." >&2 && exit 2 ;;
  esac
  # Only reading and writing change under TLS, and the other suites look into the connection's bytes.
  [ "$server" != postgres-tls ] || suites=(packages/sql/test/{every-dialect,binary-copy} packages/cli/test/databases)
  services=$(scripts/services.sh start $needs "$server")
  eval "$services"
  export "$variable=${!from}"
  # The teardown would list the servers that are not running, and an emulated one is slow.
  npm run jest -- "${suites[@]}" --testNamePattern "^(into a )?$dialect " --globalTeardown '' --testTimeout 600000
) done
