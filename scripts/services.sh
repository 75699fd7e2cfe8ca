#!/usr/bin/env bash
# Throwaway servers on loopback, from the installed binaries.
#
#   eval "$(scripts/services.sh start)"             starts the usual servers afresh, and sets the TEST_ variables that name them
#   eval "$(scripts/services.sh start postgres)"    the same for only some
#   eval "$(scripts/services.sh add mysql-9.6)"     starts more beside those that run
#   scripts/services.sh stop                        stops them all and deletes their data
#   scripts/services.sh crash DIALECT               kills one, postgres or mysql, and starts it again
#
# The usual servers are postgres, pgbouncer (in front of it), postgres-tls, mariadb, redis, sftp and ceph.
# Oracle's MySQL, such as mysql-8.4 or mysql-9.6, is started only by name. See scripts/mysql.sh.
set -euo pipefail

scripts=$(cd "$(dirname "$0")" && pwd)
home=${ROWMILL_SERVICES:-${TMPDIR:-/tmp}/rowmill-services-$(id -u)}
PATH=$PATH:/usr/sbin:$(printf '%s\n' /usr/lib/postgresql/*/bin | sort -V | tail -n 1)

# PostgreSQL refuses to run as root.
as_owner() {
  if [ "$(id -u)" = 0 ]; then runuser -u nobody -- "$@"; else "$@"; fi
}

free_port() {
  node -e "const s = net.createServer().listen(0, '127.0.0.1', () => { console.log(String(s.address().port)); s.close(); })"
}

# Runs a command until it succeeds, for at most this many tries.
wait_for() {
  for _ in $(seq "$1"); do
    "${@:2}" && return
    sleep 0.2
  done
  return 1
}

# An authority, the certificate that it gives to localhost, and an authority that has signed nothing.
make_certificates() {
  [ ! -f server.pem ] || return 0
  local new=(openssl req -x509 -newkey rsa:2048 -nodes -days 30)
  as_owner "${new[@]}" -subj '/CN=Test authority' -keyout ca.key -out ca.pem
  as_owner "${new[@]}" -subj '/CN=Other authority' -keyout other-ca.key -out other-ca.pem
  as_owner "${new[@]}" -subj /CN=localhost -CA ca.pem -CAkey ca.key -keyout server.key -out server.pem \
    -addext subjectAltName=DNS:localhost -addext basicConstraints=CA:FALSE
}

init_postgres() {
  as_owner initdb -D "$1" -U rowmill --pwfile password -A scram-sha-256 -E UTF8 --locale C --no-sync
}

start_postgres() {
  init_postgres postgres
  as_owner pg_ctl -D postgres -l postgres.log -w start -o "-p $1 -h 127.0.0.1 -k $home"
}

# It refuses connections in plain text.
start_postgres_tls() {
  make_certificates
  init_postgres postgres-tls
  echo 'hostssl all all 127.0.0.1/32 scram-sha-256' > postgres-tls/pg_hba.conf
  as_owner pg_ctl -D postgres-tls -l postgres-tls.log -w start \
    -o "-p $1 -h 127.0.0.1 -k $home -c ssl=on -c ssl_cert_file=$home/server.pem -c ssl_key_file=$home/server.key"
}

# Round robin gives each transaction of a client another server connection, as a busy pooler would.
start_pgbouncer() {
  echo "\"rowmill\" \"$password\"" > pgbouncer.users
  cat > pgbouncer.ini << END
[databases]
* = host=127.0.0.1 port=$(cat postgres.port) auth_user=rowmill
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = $1
unix_socket_dir =
pool_mode = transaction
server_round_robin = 1
autodb_idle_timeout = 5
auth_type = scram-sha-256
auth_file = $home/pgbouncer.users
logfile = $home/pgbouncer.log
pidfile = $home/pgbouncer.pid
END
  as_owner pgbouncer -d pgbouncer.ini
  wait_for 50 pg_isready -h 127.0.0.1 -p "$1"
}

# The statements that give MariaDB or MySQL its administrator and first database.
write_init_file() {
  printf '%s;\n' 'create database test' "create user rowmill@'127.0.0.1' identified by '$password'" \
    "grant all on *.* to rowmill@'127.0.0.1' with grant option" > init.sql
}

# It keeps Oracle's defaults for logins, LOAD DATA and the binary log. The character set is Oracle's default too,
# which conda-forge's build of 8.4 changes.
start_mysql() {
  local name=mysql-$2 prepared
  prepared=$("$scripts/mysql.sh" prepare "$2")
  cp -r "$prepared" "$name"
  make_certificates
  write_init_file
  setsid --fork "$scripts/mysql.sh" run "$2" --datadir="$home/$name" --bind-address=127.0.0.1 --port="$1" \
    --socket="$home/$name.sock" --pid-file="$home/$name.pid" --init-file="$home/init.sql" --skip-name-resolve \
    --ssl-ca="$home/ca.pem" --ssl-cert="$home/server.pem" --ssl-key="$home/server.key" \
    --innodb-flush-log-at-trx-commit=0 --sync-binlog=0 --character-set-server=utf8mb4 --collation-server=utf8mb4_0900_ai_ci
  wait_for 1500 grep -q 'mysqld: ready for connections' "$name.log"
}

start_mariadb() {
  as_owner mariadb-install-db --no-defaults --datadir="$home/mariadb" --skip-test-db
  write_init_file
  launch_mariadb "$1" --init-file="$home/init.sql"
}

launch_mariadb() {
  as_owner setsid --fork mariadbd --no-defaults --datadir="$home/mariadb" --bind-address=127.0.0.1 --port="$1" \
    --socket="$home/mariadb.sock" --pid-file="$home/mariadb.pid" "${@:2}" \
    --skip-name-resolve --character-set-server=utf8mb4
  wait_for 150 mariadb --no-defaults -h 127.0.0.1 -P "$1" -u rowmill "-p$password" test -e 'select 1'
}

start_redis() {
  redis-server --bind 127.0.0.1 --port "$1" --requirepass "$password" --save '' --daemonize yes \
    --dir "$home" --pidfile "$home/redis.pid" --logfile "$home/redis.log"
}

# OpenSSH, run by an ordinary account, lets only that account in, and only for SFTP.
start_sftp() {
  as_owner mkdir sftp sftp/home
  for key in host-ed25519 host-rsa user-ed25519; do as_owner ssh-keygen -q -t "${key#*-}" -N '' -f "sftp/$key"; done
  cat > sftp/config << END
ListenAddress 127.0.0.1:$1
HostKey $home/sftp/host-ed25519
HostKey $home/sftp/host-rsa
AuthorizedKeysFile $home/sftp/user-ed25519.pub
PidFile $home/sftp.pid
StrictModes no
# Without PAM, an account that has no password counts as locked.
UsePAM yes
PasswordAuthentication no
KbdInteractiveAuthentication no
DisableForwarding yes
Subsystem sftp internal-sftp
ForceCommand internal-sftp -d $home/sftp/home
END
  as_owner /usr/sbin/sshd -f "$home/sftp/config" -E "$home/sftp.log"
  wait_for 50 test -s sftp.pid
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
  wait_for 300 node -e "fetch('http://127.0.0.1:$1').catch(() => process.exit(1))"
}

stop() {
  [ -d "$home" ] || return 0
  cd "$home"
  for data in postgres postgres-tls; do
    [ ! -f $data/postmaster.pid ] || as_owner pg_ctl -D $data -m immediate -w stop > /dev/null 2>&1 || true
  done
  [ ! -f pgbouncer.pid ] || pkill -KILL -F pgbouncer.pid pgbouncer || true
  pkill -KILL -f -- "--pid-file=$home/(mariadb|mysql-[0-9.]+).pid" || true
  pkill -KILL -f -- "-c $home/ceph/ceph.conf" || true
  [ ! -f sftp.pid ] || pkill -KILL -F sftp.pid sshd || true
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

# Starts one server, and prints the variables that name it.
start_one() {
  local port login
  port=$(free_port)
  login=rowmill:$password@127.0.0.1:$port
  echo "$port" > "$1.port"
  as_owner touch "$1.log"
  case $1 in
    mysql-*) start_mysql "$port" "${1#mysql-}" ;;
    *) "start_${1/-/_}" "$port" ;;
  esac < /dev/null >> "$1.log" 2>&1
  case $1 in
    postgres) echo "export TEST_POSTGRES_URL=postgres://$login/postgres" ;;
    pgbouncer) echo "export TEST_PGBOUNCER_URL=postgres://$login/postgres" ;;
    postgres-tls) echo "export TEST_POSTGRES_TLS_URL=postgres://$login/postgres TEST_CERTIFICATES=$home" ;;
    mariadb) echo "export TEST_MYSQL_URL=mysql://$login/test" ;;
    mysql-*) echo "export TEST_ORACLE_MYSQL_URL=mysql://$login/test TEST_CERTIFICATES=$home" ;;
    redis) echo "export TEST_REDIS_URL=redis://:$password@127.0.0.1:$port" ;;
    sftp) echo "export TEST_SFTP_URL=sftp://$(as_owner id -un)@127.0.0.1:$port TEST_SFTP_FOLDER=$home/sftp" ;;
    ceph) echo "export TEST_S3_URL=http://$login" ;;
  esac
}

add() {
  cd "$home"
  password=$(cat password)
  for name in "$@"; do
    trap 'echo "$name did not start:" >&2; tail -n 20 "$name.log" >&2' EXIT
    start_one "$name"
  done
  trap - EXIT
}

start() {
  stop
  mkdir -m 700 "$home"
  [ "$(id -u)" != 0 ] || chown nobody "$home"
  node -p "require('node:crypto').randomBytes(12).toString('hex')" > "$home/password"
  [ $# -gt 0 ] || set -- postgres pgbouncer postgres-tls mariadb redis sftp ceph
  add "$@"
}

case ${1:-} in
  start | add | stop | crash) "$@" ;;
  *) echo "usage: $0 start [SERVER…] | add SERVER… | stop | crash DIALECT" >&2 && exit 2 ;;
esac
