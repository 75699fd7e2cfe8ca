#!/usr/bin/env bash
# Installs Rowmill outside the checkout, in each way that docs/installing.md gives, and runs a job with each.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

SMALL_INSTALL_BYTES=55000000

fail() { echo "$1" >&2 && exit 1; }
install() { npm install --no-audit --no-fund --loglevel error "$@"; }
rowmill() { node_modules/.bin/rowmill "$@"; }

new_project() {
  mkdir "$scratch/$1" && cd "$scratch/$1"
  echo '{ "private": true, "type": "module" }' > package.json
}

lacks() {
  for name in "$@"; do [ ! -e "node_modules/$name" ] || fail "$name should not be installed"; done
}

says() {
  local said
  said=$(QUEUE=redis://127.0.0.1:1 rowmill "${@:2}" 2>&1 || true)
  grep -F "$1" <<< "$said" || fail "expected \"$1\" in: $said"
}

compile() { "$root/node_modules/.bin/tsc" --strict --module nodenext --target es2023 --types node "$@"; }

try_csv_and_parquet() {
  cp "$root"/examples/orders/{orders.csv,pipeline.yaml} .
  npx --no rowmill run pipeline.yaml
  # Enough rows for the worker threads, whose files must have been installed too.
  node "$root/bench/make-orders.js" 100000 many.csv
  rowmill copy many.csv many.parquet
  # Users' code must find the packages that come with the command.
  echo "import { NumericRangeValidator as Range } from '@rowmill/schema';
    export const early = (): object => new Range({ id: [1, 2] });" > rules.ts
  echo 'validators: [rules:early]' >> pipeline.yaml
  rowmill check pipeline.yaml
  # Only re2js can decide this pattern in time.
  printf 'code\n%060db\n' 0 > slow.csv
  echo "{ version: 1, source: { type: file, path: slow.csv }, sink: { type: file, path: slow.parquet },
    columns: { code: { type: string, pattern: '(0+)+' } } }" > slow.yaml
  says PATTERN_MISMATCH check slow.yaml
  echo '{ version: 1, source: { type: file, path: orders.csv }, sink: { type: file, path: lake/, mode: append } }' > lake.yaml
}

try_the_rest() {
  rowmill copy orders.csv sqlite:shop.db --table orders
  rowmill copy orders.csv orders.xlsx
  rowmill copy orders.xlsx orders.jsonl
  rowmill copy orders.csv orders.arrow --where 'id > 1'
  python3 -m zipfile -c orders.zip orders.csv
  rowmill diff orders.zip orders.jsonl
  says "can't be reached" copy sftp://nobody@127.0.0.1:1/orders.csv fetched.csv --read password_env=QUEUE
  says CONNECTION_FAILED copy http://127.0.0.1:1/orders.csv fetched.csv --read retries=0
  for driver in pg mysql2; do [ -e "node_modules/$driver" ] || fail "$driver should be installed"; done
  says '@rowmill/s3' plugins list
  says "Redis can't be reached" run lake.yaml --queue env:QUEUE
}

# The packages' own prepack would build everything again for each.
(cd "$root" && npm pack --ignore-scripts --loglevel error --pack-destination "$scratch" ./packages/*/ > /dev/null)
for tarball in "$scratch"/*.tgz; do "$root/node_modules/.bin/publint" --strict "$tarball"; done

# The command with CSV and Parquet is small, runs no install script, and names what else a job needs.
new_project tarballs
install "$scratch"/rowmill-{cli,core,columns,engine,files,processors,schema,yaml-config,csv,parquet}-*.tgz
lacks @aws-sdk @duckdb ssh2 bullmq knex pg mysql2 better-sqlite3 @rowmill/testkit
! grep -q hasInstallScript package-lock.json || fail 'the small install has a package with an install script'
bytes=$(($(du -sk node_modules | cut -f1) * 1024))
echo "The small install takes $bytes bytes of disk."
[ "$bytes" -lt "$SMALL_INSTALL_BYTES" ] || fail "it must take fewer than $SMALL_INSTALL_BYTES"
try_csv_and_parquet
says 'npm install @rowmill/json' copy orders.csv orders.jsonl
says 'npm install @rowmill/xlsx' copy orders.csv orders.xlsx
says 'npm install @rowmill/sql' copy orders.csv sqlite:shop.db --table orders
says 'npm install @rowmill/s3' copy orders.csv s3://lake/orders.csv
says 'npm install @rowmill/sftp' copy orders.csv sftp://nobody@127.0.0.1:1/orders.csv
says 'npm install @rowmill/http' copy http://127.0.0.1:1/orders.csv fetched.csv
says 'npm install @rowmill/arrow' copy orders.csv orders.arrow
says 'npm install @rowmill/duckdb' copy orders.csv some.csv --where 'id > 1'
says 'npm install @rowmill/bullmq' run lake.yaml --queue env:QUEUE
says 'npm install @rowmill/testkit' plugins new rowmill-acme

# All the tarballs give everything.
install "$scratch"/*.tgz
try_the_rest
cp "$root/examples/orders/library.js" . && node library.js
rowmill plugins new rowmill-acme
(cd rowmill-acme && install && npm test)

# An application needs only the packages that it imports, for its types too.
new_project few
install "$scratch"/rowmill-{core,columns,schema}-*.tgz @types/node@20
lacks @rowmill/engine
echo "import { Column } from '@rowmill/schema'; console.log(Column.name);" > rules.ts
compile rules.ts && node rules.js || fail '@rowmill/schema should work without the engine'
install "$scratch"/rowmill-{engine,files,csv}-*.tgz
lacks @rowmill/parquet knex
cp "$root/scripts/consumer.ts" ../tarballs/many.csv .
compile consumer.ts
node consumer.js

new_project git
install "git+file://$root"
try_csv_and_parquet
try_the_rest
