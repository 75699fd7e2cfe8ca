import { DuckDBInstance } from '@duckdb/node-api';

const instance = await DuckDBInstance.create(':memory:', { autoinstall_known_extensions: 'false' });
const connection = await instance.connect();

/** DuckDB is the other program: it writes what we read, and reads what we write. */
export async function duck(sql) {
  return JSON.parse(JSON.stringify((await connection.runAndReadAll(sql)).getRowsJson()));
}

/** A file's column types, and then its rows as DuckDB prints them. */
export async function duckView(file) {
  const types = (await duck(`describe from '${file}'`)).map(([name, type]) => `${name} ${type}`);
  return [types, ...(await duck(`select columns(*)::varchar from '${file}'`))];
}
