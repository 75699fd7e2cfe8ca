// Each suite catches the faults that it is for.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import * as arrow from 'apache-arrow';
import { chunksOf, filter, slice, tableOf } from '@rowmill/columns';
import { Batch } from '@rowmill/core';
import { CsvReader, CsvWriter } from '@rowmill/csv';
import { LocalFileSystem } from '@rowmill/files';
import { formatCases, processorCases, sinkCases, sourceCases, storageCases } from '@rowmill/testkit';

const nothing = async () => {};
const source = (read, rest = {}) =>
  sourceCases({ create: (rows) => ({ read: () => read(new Batch(rows)), ...rest.source }), ...rest });
const processor = (create) => processorCases({ create: () => ({ process: create() }) });

function sink(change, { isStaged = true, resumes = undefined } = {}) {
  return sinkCases({
    create() {
      let [schema, kept] = [undefined, []];
      const open = async (given) => {
        const own = isStaged ? [] : (kept = []);
        schema = given;
        return {
          write: async (batch) => void own.push(...chunksOf(change(batch).table)),
          commit: async () => void (kept = own),
          abort: nothing,
        };
      };
      return {
        sink: { open, resumes },
        contents: {
          read: async function* () {
            if (schema) yield new Batch(tableOf(schema, kept));
          },
        },
      };
    },
  });
}

const storage = (broken) =>
  storageCases({
    create(folder) {
      const real = new LocalFileSystem(folder);
      return { open: (name) => real.open(name), stage: (name) => real.stage(name), ...broken(real, folder) };
    },
  });

let open = 0;
const BROKEN = {
  'a source that loses its last row': [
    /every value/,
    source(async function* (batch) {
      yield slice(batch, 0, Math.max(batch.numRows - 1, 0));
    }),
  ],
  'a source that closes only at its end': [
    /left early/,
    source(
      async function* (batch) {
        open = 1;
        yield batch;
        open = 0;
      },
      { openCount: () => open },
    ),
  ],
  'a source that marks a checkpoint but never seeks': [
    /resumes/,
    sourceCases({
      create: (rows) => ({
        resumes: true,
        async *read({ checkpoint }) {
          checkpoint?.mark((start) => ({ start, skip: 0 }));
          yield new Batch(rows);
        },
      }),
    }),
  ],
  'a sink that publishes as it goes': [/run that fails/, sink((batch) => batch, { isStaged: false })],
  'a sink that ignores where a slice starts': [
    /slices/,
    sink(
      (batch) =>
        new Batch(
          tableOf(
            batch.schema,
            chunksOf(batch.table).map(({ length, columns }) => ({
              length,
              columns: columns.map((data) =>
                arrow.DataType.isBool(data.type) ? data.clone(data.type, 0) : data,
              ),
            })),
          ),
        ),
    ),
  ],
  'a sink that claims to resume': [/resumes/, sink((batch) => batch, { resumes: true })],
  'a format that reads a word as null': [
    /every value/,
    formatCases({ reader: new CsvReader({ nullValues: ['NULL'] }), writer: new CsvWriter() }),
  ],
  'a processor that counts within a batch': [
    /batch size/,
    processor(() => (batch) => slice(batch, 0, Math.min(batch.numRows, 3))),
  ],
  'a processor that writes into its input': [
    /leaves the batch/,
    processor(() => (batch) => (batch.table.getChild('id').set(0, 0n), batch)),
  ],
  'a processor that loses track of rows': [
    /keeps track/,
    processor(() => (batch) => new Batch(filter(batch, new Uint8Array(batch.numRows)).table)),
  ],
  'a storage that writes in place': [
    /only once it is committed/,
    storage((_, folder) => ({
      async stage(name) {
        const file = path.join(folder, name);
        fs.mkdirSync(path.dirname(file), { recursive: true });
        fs.writeFileSync(file, '');
        return {
          write: async (bytes) => fs.appendFileSync(file, bytes),
          prepare: nothing,
          commit: nothing,
          abort: nothing,
        };
      },
    })),
  ],
  'a storage that ignores offsets': [
    /any range/,
    storage((real) => ({
      async open(name) {
        const file = await real.open(name);
        return { size: file.size, read: (_, length) => file.read(0, length), close: () => file.close() };
      },
    })),
  ],
};

test.each(Object.entries(BROKEN))('%s fails', async (_, [which, cases]) => {
  await expect(cases.find(({ name }) => which.test(name)).run()).rejects.toMatchObject({
    code: 'ERR_ASSERTION',
  });
});
