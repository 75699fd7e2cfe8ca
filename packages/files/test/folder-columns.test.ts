import { expect, test } from '@jest/globals';
import { CsvReader } from '@rowmill/csv';
import { MemorySink, Pipeline } from '@rowmill/engine';
import { FileSource, FolderSink, LocalFileSystem } from '@rowmill/files';
import { ParquetWriter } from '@rowmill/parquet';
import { useScratch } from '../../../test/support/scratch';

const scratch = useScratch();
const folder = (options = {}) =>
  new FolderSink(scratch.at('lake/'), new LocalFileSystem(), new ParquetWriter(), {
    mode: 'append',
    partitionBy: ['day'],
    ...options,
  });

async function load(text, options = {}) {
  const source = new FileSource(scratch.write('in.csv', text), new LocalFileSystem(), new CsvReader());
  const { validation } = await new Pipeline({ source, sink: folder(options) }).run();
  return validation.messages.map(({ code, column }) => `${code} ${column}`);
}

test('a folder takes new columns, and nulls for missing ones, only with add_columns', async () => {
  const adding = { addColumns: true };
  await load('day,a\n1,1\n');
  expect(await load('b,day,a\nx,2,2\n')).toEqual(['SCHEMA_MISMATCH b']);
  expect(await load('b,day,a\nx,2,2\n', adding)).toEqual(['SCHEMA_CHANGED b']);
  expect(await load('day,a,b\n3,3,y\n')).toEqual([]);
  expect(await load('day,b\n4,z\n', adding)).toEqual(['SCHEMA_CHANGED a']);
  expect(await load('a,b\n5,z\n', adding)).toEqual(['SCHEMA_MISMATCH day']);
  const sink = new MemorySink();
  await new Pipeline({ source: folder().contents(), sink }).run();
  expect(sink.toRecords().map(Object.values)).toEqual([
    [1, 1, null],
    [2, 2, 'x'],
    [3, 3, 'y'],
    [4, null, 'z'],
  ]);
});
