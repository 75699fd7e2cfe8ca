import fs from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { toRecords } from '@rowmill/columns';
import { thisThread } from '@rowmill/core/advanced';
import { ParquetReader } from '@rowmill/parquet';
import { duck } from '../../../test/support/duckdb';
import { byteSource } from '../../../test/support/runs';
import { useScratch } from '../../../test/support/scratch';
import { fileEnd, readFooter } from '../dist/format/footer.js';
import { FileMetaData, RowGroup } from '../dist/format/ids.js';
import { thrift } from '../dist/format/thrift.js';

const MIB = 2 ** 20;
const scratch = useScratch();
const fixture = (name) => fs.readFileSync(new URL(`fixtures/pieces-${name}.parquet`, import.meta.url));
const text = (n) => (n % 7 === 0 ? null : 'x'.repeat(6000) + (n % 10));
const list = (n) => (n % 11 === 0 ? null : Array.from({ length: n % 4 }, (_, at) => text(n + at)));
const TEXT = "case when n % 7 > 0 then repeat('x', 6000) || n % 10 end";

async function fromDuck(columns, rows, options = '') {
  const file = scratch.at('duck.parquet');
  await duck(
    `copy (select n::int n, ${columns} from range(${rows}) t(n)) to '${file}' (row_group_size 1000000, ${options} format parquet)`,
  );
  return fs.readFileSync(file);
}

/** Reads a file, and gives the decoded size of each piece and the rows that are not `expected`. */
async function read(bytes, expected, { checkpoint } = {}) {
  const [pieces, starts] = [[], [0]];
  const workers = {
    size: 0,
    async run(task, input) {
      const result = await thisThread.run(task, input);
      starts.push(...(result.rest?.pieces ?? []).map(({ offset }) => offset));
      return result;
    },
  };
  const context = {
    workers,
    checkpoint,
    limits: { columns: 100, nesting: 64, recordBytes: 64 * MIB, rowGroupBytes: 1024 * MIB },
    signal: new AbortController().signal,
    progress() {},
  };
  const found = { pieces, rows: 0, wrong: [], largestBatch: 0 };
  for await (const { table } of new ParquetReader().read(byteSource(bytes), context)) {
    if (starts.includes(found.rows)) pieces.push(0);
    pieces[pieces.length - 1] += table.data[0].byteLength;
    found.largestBatch = Math.max(found.largestBatch, table.data[0].byteLength);
    for (const record of toRecords(table)) {
      const n = found.rows++;
      if (record.n !== n || !isSame(record.v, expected(n))) found.wrong.push(n);
    }
  }
  return found;
}

const isSame = (a, b) =>
  Array.isArray(b) ? a?.length === b.length && b.every((item, at) => item === a[at]) : a === b;

function expectPieces({ pieces, largestBatch, ...found }, rows) {
  expect(found).toEqual({ rows, wrong: [] });
  expect(pieces.length).toBeGreaterThan(1);
  expect(pieces.length).toBeLessThan(6);
  expect(Math.max(...pieces)).toBeLessThan(33 * MIB);
  expect(largestBatch).toBeLessThan(10 * MIB);
}

describe('a row group that expands is decoded in pieces', () => {
  test.each([
    ['lists-v1', list],
    ['lists-v2', list],
    ['prefixes', text],
    ['prefixes-v2', text],
    ['wide-nulls', () => null],
  ])("with pyarrow's %s", async (name, expected) => {
    expectPieces(await read(fixture(name), expected), 12_000);
  });

  test.each(['', 'compression uncompressed,', 'parquet_version v2, compression gzip,'])(
    "with DuckDB's dictionary, given (%s)",
    async (options) => {
      expectPieces(await read(await fromDuck(`${TEXT} v`, 12_000, options), text), 12_000);
    },
  );

  test("and its checkpoint counts from the group's start", async () => {
    const offsets = [];
    await read(fixture('prefixes'), text, { checkpoint: { mark: (after) => offsets.push(after(11_000)) } });
    expect(offsets).toEqual([{ start: 0, skip: 11_000 }]);
  });
});

test('one rare long entry of a dictionary does not cut a row group up', async () => {
  const file = await fromDuck("case when n = 77 then repeat('x', 100000) else 'a' end v", 20_000);
  const { pieces, wrong } = await read(file, (n) => (n === 77 ? 'x'.repeat(100_000) : 'a'));
  expect([pieces.length, wrong]).toEqual([1, []]);
});

test.each([11_999, 12_001])(
  'a large row group that claims %i rows of 12000 loses none silently',
  async (rows) => {
    for (const file of [fixture('prefixes'), fixture('lists-v1')]) {
      const footer = await readFooter(byteSource(file));
      const group = footer.structs(FileMetaData.rowGroups)[0].with({ [RowGroup.numRows]: thrift.i64(rows) });
      const damaged = Buffer.concat([file, fileEnd(footer, [group])]);
      await expect(read(damaged, text)).rejects.toMatchObject({ code: 'MALFORMED_FILE' });
    }
  },
);

test('a row that expands past the limit for a record is refused', async () => {
  await expect(read(fixture('long-row'), text)).rejects.toMatchObject({
    code: 'LIMIT_EXCEEDED',
    message: expect.stringContaining('a row is larger'),
  });
});
