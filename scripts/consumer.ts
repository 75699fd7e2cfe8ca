// An application that installs five packages and no more. check-install.sh compiles it strictly and runs it.
import assert from 'node:assert/strict';
import { CsvReader, CsvWriter } from '@rowmill/csv';
import { Pipeline, type RunResult } from '@rowmill/engine';
import { FileSink, FileSource, LocalFileSystem } from '@rowmill/files';

const storage = new LocalFileSystem('.');
const result: RunResult = await new Pipeline({
  source: new FileSource('many.csv', storage, new CsvReader({ nullValues: ['-'] })),
  sink: new FileSink('many.tsv', storage, new CsvWriter({ delimiter: '\t' })),
}).run();

assert.deepEqual(result.rows, { read: 100_000, written: 100_000, filtered: 0, rejected: 0 });
// @ts-expect-error Options are typed.
assert.throws(() => new CsvReader({ delimiter: 5 }));
