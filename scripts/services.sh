#!/usr/bin/env bash
# Throwaway PostgreSQL, MariaDB, Redis and S3 (Ceph's gateway) on loopback, from the installed binaries.
#
#   eval "$(scripts/services.sh start)"    sets the TEST_ variables that name them
#   scripts/services.sh stop               stops them and deletes their data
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

start_redis() {
  redis-server --bind 127.0.0.1 --port "$1" --requirepass "$password" --save '' --daemonize yes \
    --dir "$home" --pidfile "$home/redis.pid" --logfile "$home/redis.log"
}

# One monitor, one store in memory, and the gateway.
start_ceph() {
  local conf="$home/ceph/ceph.conf" fsid monitor
  fsid=$(node -p 'crypto.randomUUID()')
  monitor="[v2:127.0.0.1:$(free_port)]"
  mkdir -p ceph/osd
  cat > "$conf" << END
[global]
fsid = $fsid
mon host = $monitor
public addr = 127.0.0.1
cluster addr = 127.0.0.1
ms bind msgr1 = false
auth cluster required = none
auth service required = none
auth client required = none
ms mon client mode = crc
run dir = $home/ceph
crash dir = $home/ceph
log file = $home/ceph-\$name.log
mon cluster log to file = false
mon data = $home/ceph/mon
mon data avail crit = 0
osd data = $home/ceph/osd
osd objectstore = memstore
memstore device bytes = 8589934592
osd pool default size = 1
osd pool default pg num = 1
osd pool default pgp num = 1
osd crush chooseleaf type = 0
rgw data = $home/ceph
rgw frontends = beast endpoint=127.0.0.1:$1 tcp_nodelay=1
rgw thread pool size = 32
rgw override bucket index max shards = 1
END
  monmaptool --create --addv a "$monitor" --fsid "$fsid" ceph/monmap
  ceph-mon -c "$conf" -i a --mkfs --monmap ceph/monmap
  ceph-mon -c "$conf" -i a
  ceph -c "$conf" --connect-timeout 60 osd create
  ceph-osd -c "$conf" -i 0 --mkfs
  ceph-osd -c "$conf" -i 0
  timeout 120 radosgw-admin -c "$conf" user create --uid rowmill --display-name Rowmill --max-buckets 0 \
    --access-key rowmill --secret "$password" > /dev/null
  radosgw -c "$conf"
  for _ in $(seq 300); do
    node -e "fetch('http://127.0.0.1:$1').catch(() => process.exit(1))" && return
    sleep 0.2
  done
  return 1
}

stop() {
  [ -d "$home" ] || return 0
  cd "$home"
  [ ! -f postgres/postmaster.pid ] || as_owner pg_ctl -D postgres -m immediate -w stop > /dev/null 2>&1 || true
  pkill -KILL -f -- "--pid-file=$home/mariadb.pid" || true
  pkill -KILL -f -- "-c $home/ceph/ceph.conf" || true
  [ ! -f redis.pid ] || pkill -KILL -F redis.pid redis-server || true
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
  local postgres_port mariadb_port redis_port s3_port
  trap 'echo "The servers did not start:" >&2; tail -n 20 "$home"/*.log >&2' EXIT
  postgres_port=$(free_port)
  start_postgres "$postgres_port" < /dev/null > start.log 2>&1
  mariadb_port=$(free_port)
  start_mariadb "$mariadb_port" < /dev/null > mariadb.log 2>&1
  redis_port=$(free_port)
  start_redis "$redis_port" < /dev/null >> start.log 2>&1
  s3_port=$(free_port)
  start_ceph "$s3_port" < /dev/null >> start.log 2>&1
  trap - EXIT
  echo "export TEST_POSTGRES_URL=postgres://rowmill:$password@127.0.0.1:$postgres_port/postgres"
  echo "export TEST_MYSQL_URL=mysql://rowmill:$password@127.0.0.1:$mariadb_port/test"
  echo "export TEST_REDIS_URL=redis://:$password@127.0.0.1:$redis_port"
  echo "export TEST_S3_URL=http://rowmill:$password@127.0.0.1:$s3_port"
}

case ${1:-} in
  start | stop) "$1" ;;
  crash) crash "$2" ;;
  *) echo "usage: $0 start | stop | crash DIALECT" >&2 && exit 2 ;;
esac
