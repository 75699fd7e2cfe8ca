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
try tarballs "$scratch"/*.tgz
cp "$root/examples/orders/library.js" . && node library.js
for tarball in "$scratch"/*.tgz; do "$root/node_modules/.bin/publint" --strict "$tarball"; done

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
