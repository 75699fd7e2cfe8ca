// The peer: runs one statement in DuckDB, in a process of its own, and prints what it gives as JSON.
import { DuckDBInstance } from '@duckdb/node-api';

const connection = await (await DuckDBInstance.create(':memory:')).connect();
console.log(JSON.stringify((await connection.runAndReadAll(process.argv[2])).getRowsJson()));
