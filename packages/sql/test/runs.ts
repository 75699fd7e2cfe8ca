import { CsvReader, CsvWriter } from '@rowmill/csv';
import { MemorySink, Pipeline } from '@rowmill/engine';
import { StreamSource } from '@rowmill/files';
import { ParquetReader, ParquetWriter } from '@rowmill/parquet';
import { SqlSink, SqlSource } from '@rowmill/sql';
import { writeWith } from '../../../test/support/runs';

export const csv = (text) => new StreamSource(Buffer.from(text), new CsvReader(), { name: 'in.csv' });

/** Loads CSV text, or any source, into the table `t`. */
export async function load({ knex }, source, { table = 't', batchSize, processors, run, ...options } = {}) {
  const ends = {
    source: typeof source === 'string' ? csv(source) : source,
    sink: new SqlSink(knex, table, options),
  };
  const result = await new Pipeline({ ...ends, batchSize, processors }).run(run);
  return Object.assign(result, {
    said: result.validation.messages.filter(({ severity }) => severity !== 'warning').at(0),
  });
}

export async function read({ knex }, query = { tableName: 't' }, parameters = undefined, run = undefined) {
  const sink = new MemorySink();
  const result = await new Pipeline({ source: new SqlSource(knex, query, { parameters }), sink }).run(run);
  return { result, table: sink.table, records: sink.toRecords(), said: result.validation.messages[0] };
}

async function tableOf(database, tableName) {
  const { result, table } = await read(database, { tableName });
  if (result.raised) throw result.raised;
  return table;
}

export const asCsv = async (database, tableName = 't') =>
  (await writeWith(new CsvWriter(), await tableOf(database, tableName))).toString();

/** A table as a source, after a trip through Parquet. */
export async function viaParquet(database, tableName = 't') {
  return new StreamSource(
    await writeWith(new ParquetWriter(), await tableOf(database, tableName)),
    new ParquetReader(),
  );
}
