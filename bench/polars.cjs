// The peer: copies a CSV file to Parquet with Polars, which must be installed in the current folder.
// It leaves times as text, as it does by default. Parsing them makes it far slower.
const { createRequire } = require('node:module');

const polars = createRequire(`${process.cwd()}/`)('nodejs-polars');
const [from, to, compression] = process.argv.slice(2);
void polars
  .scanCSV(from)
  .sinkParquet(to, compression ? { compression } : {})
  .collect();
