#!/usr/bin/env bash
# Installs Rowmill outside the checkout, in each way that the docs give, and runs a job with each.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

try() {
  mkdir "$scratch/$1" && cd "$scratch/$1" && shift
  echo '{ "private": true, "type": "module" }' > package.json
  npm install --no-audit --no-fund --loglevel error "$@"
  cp "$root"/examples/orders/{orders.csv,pipeline.yaml} .
  npx --no rowmill run pipeline.yaml
  # Enough rows for the worker threads, whose files must have been installed too.
  node "$root/bench/make-orders.js" 100000 many.csv
  npx --no rowmill copy many.csv many.parquet
  npx --no rowmill copy orders.csv sqlite:shop.db --table orders
  # Users' code must find the packages that come with the command.
  echo "import { NumericRangeValidator as Range } from '@rowmill/schema';
    export const early = (): object => new Range({ id: [1, 2] });" > rules.ts
  echo 'validators: [rules:early]' >> pipeline.yaml
  npx --no rowmill check pipeline.yaml
}

# The packages' own prepack would build everything again for each.
(cd "$root" && npm pack --ignore-scripts --loglevel error --pack-destination "$scratch" ./packages/*/ > /dev/null)
mkdir "$scratch/optional" && mv "$scratch"/rowmill-{s3,bullmq}-*.tgz "$scratch/optional"
try tarballs "$scratch"/*.tgz
cp "$root/examples/orders/library.js" . && node library.js
for tarball in "$scratch"/{.,optional}/*.tgz; do "$root/node_modules/.bin/publint" --strict "$tarball"; done

# S3 and the queue come only when asked for. Until then, the command says how to get them.
says() {
  local said
  said=$(QUEUE=redis://127.0.0.1:1 npx --no rowmill "${@:2}" 2>&1 || true)
  grep -F "$1" <<< "$said" || { echo "expected \"$1\" in: $said" >&2 && exit 1; }
}
echo '{ version: 1, source: { type: file, path: orders.csv }, sink: { type: file, path: lake/, mode: append } }' > lake.yaml
for unwanted in @aws-sdk bullmq; do [ ! -e "node_modules/$unwanted" ] || exit 1; done
says 'npm install @rowmill/s3' copy orders.csv s3://lake/orders.csv
says 'npm install @rowmill/bullmq' run lake.yaml --queue env:QUEUE
npm install --no-audit --no-fund --loglevel error "$scratch"/optional/*.tgz
says '@rowmill/s3' plugins list
says "Redis can't be reached" run lake.yaml --queue env:QUEUE

npx --no rowmill plugins new rowmill-acme
(cd rowmill-acme && npm install --no-audit --no-fund --loglevel error && npm test)

mkdir "$scratch/few" && cd "$scratch/few"
echo '{ "private": true, "type": "module" }' > package.json
npm install --no-audit --no-fund --loglevel error "$scratch"/rowmill-{core,columns,engine,files,csv}-*.tgz @types/node@20
for unwanted in parquet-wasm knex; do [ ! -e "node_modules/$unwanted" ] || exit 1; done
cp "$root/scripts/consumer.ts" ../tarballs/many.csv .
"$root/node_modules/.bin/tsc" --strict --module nodenext --target es2023 --types node consumer.ts
node consumer.js

try git "git+file://$root"
