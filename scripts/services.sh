#!/usr/bin/env bash
# Throwaway PostgreSQL and MariaDB servers on loopback, from the installed binaries.
#
#   eval "$(scripts/services.sh start)"    sets TEST_POSTGRES_URL and TEST_MYSQL_URL
#   scripts/services.sh stop               stops both and deletes their data
#   scripts/services.sh crash DIALECT      kills one, postgres or mysql, and starts it again
set -euo pipefail

home=${ROWMILL_SERVICES:-${TMPDIR:-/tmp}/rowmill-services-$(id -u)}
PATH=$PATH:/usr/sbin:$(printf '%s\n' /usr/lib/postgresql/*/bin | sort -V | tail -n 1)

# PostgreSQL refuses to run as root.
as_owner() {
  if [ "$(id -u)" = 0 ]; then runuser -u nobody -- "$@"; else "$@"; fi
}

free_port() {
  node -e "const s = net.createServer().listen(0, '127.0.0.1', () => { console.log(String(s.address().port)); s.close(); })"
}

start_postgres() {
  echo "$password" > password
  as_owner initdb -D postgres -U rowmill --pwfile password -A scram-sha-256 -E UTF8 --locale C --no-sync
  as_owner pg_ctl -D postgres -l postgres.log -w start -o "-p $1 -h 127.0.0.1 -k $home"
}

start_mariadb() {
  as_owner mariadb-install-db --no-defaults --datadir="$home/mariadb" --skip-test-db
  printf '%s;\n' 'create database test' "create user rowmill@'127.0.0.1' identified by '$password'" \
    "grant all on *.* to rowmill@'127.0.0.1' with grant option" > init.sql
  echo "$1" > mariadb.port
  launch_mariadb "$1" --init-file="$home/init.sql"
}

launch_mariadb() {
  as_owner setsid --fork mariadbd --no-defaults --datadir="$home/mariadb" --bind-address=127.0.0.1 --port="$1" \
    --socket="$home/mariadb.sock" --pid-file="$home/mariadb.pid" "${@:2}" \
    --skip-name-resolve --character-set-server=utf8mb4
  for _ in $(seq 150); do
    mariadb --no-defaults -h 127.0.0.1 -P "$1" -u rowmill "-p$password" test -e 'select 1' && return
    sleep 0.2
  done
  return 1
}

stop() {
  [ -d "$home" ] || return 0
  cd "$home"
  [ ! -f postgres/postmaster.pid ] || as_owner pg_ctl -D postgres -m immediate -w stop > /dev/null 2>&1 || true
  pkill -KILL -f -- "--pid-file=$home/mariadb.pid" || true
  cd / && rm -rf "$home"
}

crash() {
  cd "$home"
  if [ "$1" = postgres ]; then
    as_owner pg_ctl -D postgres -l postgres.log -m immediate -w restart
  else
    password=$(cat password)
    pkill -KILL -f -- "--pid-file=$home/mariadb.pid"
    sleep 1
    launch_mariadb "$(cat mariadb.port)"
  fi < /dev/null >> crash.log 2>&1
}

start() {
  stop
  mkdir -m 700 "$home" && cd "$home"
  [ "$(id -u)" != 0 ] || chown nobody .
  password=$(node -p "require('node:crypto').randomBytes(12).toString('hex')")
  local postgres_port mariadb_port
  trap 'echo "The servers did not start:" >&2; tail -n 20 "$home"/*.log >&2' EXIT
  postgres_port=$(free_port)
  start_postgres "$postgres_port" < /dev/null > start.log 2>&1
  mariadb_port=$(free_port)
  start_mariadb "$mariadb_port" < /dev/null > mariadb.log 2>&1
  trap - EXIT
  echo "export TEST_POSTGRES_URL=postgres://rowmill:$password@127.0.0.1:$postgres_port/postgres"
  echo "export TEST_MYSQL_URL=mysql://rowmill:$password@127.0.0.1:$mariadb_port/test"
}

case ${1:-} in
  start | stop) "$1" ;;
  crash) crash "$2" ;;
  *) echo "usage: $0 start | stop | crash DIALECT" >&2 && exit 2 ;;
esac
