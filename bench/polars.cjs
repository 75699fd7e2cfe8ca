// The peer: copies a CSV file to Parquet with Polars, which must be installed in the current folder.
const { createRequire } = require('node:module');

const polars = createRequire(`${process.cwd()}/`)('nodejs-polars');
const [from, to, compression] = process.argv.slice(2);
void polars
  .scanCSV(from, { tryParseDates: true })
  .sinkParquet(to, compression ? { compression } : {})
  .collect();
