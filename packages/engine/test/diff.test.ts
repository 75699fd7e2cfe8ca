// How rows and columns are paired, and how a comparison ends.
import { describe, expect, test } from '@jest/globals';
import { Batch } from '@rowmill/core';
import { diff, MemorySink } from '@rowmill/engine';
import { LocalWorkspace } from '@rowmill/files';
import { Int32, Utf8 } from 'apache-arrow';
import { makeTable } from '../../../test/support/arrow';
import { useScratch } from '../../../test/support/scratch';
import { TableComparison } from '../dist/diff/table-comparison.js';
import { compare, counts, describing, file, onlyTable, sourceOf } from './comparing';

const scratch = useScratch();
const rowsOf = (rows) =>
  makeTable(['id', new Int32(), rows.map(([id]) => id)], ['v', new Utf8(), rows.map(([, value]) => value)]);
const source = (...rows) => sourceOf(rowsOf(rows));
const named = (...names) =>
  sourceOf(makeTable(...names.map((name) => [name, new Utf8(), [name.toLowerCase()]])));

describe('rows', () => {
  const a = source([1, 'a'], [2, 'b'], [3, 'c'], [null, 'd'], [5, 'e'], [5, 'f']);
  const b = source([5, 'f'], [5, 'E'], [null, 'D'], [4, 'x'], [2, null], [1, 'a']);

  test('pair by a key, whether it is repeated or null, and all that differ are written', async () => {
    const out = new MemorySink();
    const result = await compare(a, b, { key: ['ID'], out });
    expect([result.status, result.rows]).toEqual(['different', counts(2, 3, 1, 1)]);
    expect(onlyTable(result).examples[0]).toEqual({
      ...{ kind: 'changed', columns: ['v'] },
      ...{ a: { id: '2', v: 'b' }, b: { id: '2', v: null } },
    });
    expect(out.toRecords().map(Object.values)).toEqual([
      ['changed', 5, 'v', 'e', 'E'],
      ['changed', null, 'v', 'd', 'D'],
      ['extra', 4, null, null, 'x'],
      ['changed', 2, 'v', 'b', null],
      ['missing', 3, null, 'c', null],
    ]);
    expect(Object.keys(out.toRecords()[0])).toEqual(['difference', 'id', 'changed_columns', 'v_a', 'v_b']);
  });

  test('are a multiset without a key', async () => {
    const out = new MemorySink();
    const result = await compare(source([1, 'a'], [1, 'a'], [2, 'b']), source([2, 'b'], [1, 'a'], [2, 'b']), {
      out,
    });
    expect(result.rows).toEqual(counts(2, 0, 1, 1));
    expect(out.toRecords()).toEqual([
      { difference: 'missing', id: 1, v: 'a' },
      { difference: 'extra', id: 2, v: 'b' },
    ]);
  });

  test('that are the same leave an empty table of differences, with its columns', async () => {
    const out = new MemorySink();
    expect((await compare(a, a, { out })).isSame).toBe(true);
    expect([out.table.numRows, out.table.numCols]).toEqual([0, 3]);
  });

  test('a key that a side lacks fails', async () => {
    for (const sides of [
      [a, named('v')],
      [named('v'), a],
    ])
      expect((await compare(...sides, { key: ['id'] })).run.raised.code).toBe('COLUMN_NOT_FOUND');
  });
});

describe('columns', () => {
  test('pair in any order, by their exact names first and then in any case', async () => {
    expect((await compare(named('a', 'B'), named('b', 'A'))).isSame).toBe(true);
    const { columns, isSame, rows } = onlyTable(await compare(named('a', 'A', 'x'), named('A', 'y')));
    expect([isSame, rows, columns.onlyInA, columns.onlyInB]).toEqual([false, counts(1), ['a', 'x'], ['y']]);
  });

  test('with none in common, no row is the same', async () => {
    expect((await compare(named('a'), named('b'))).rows).toEqual(counts(0, 0, 1, 1));
  });

  test('a source with none is a table with no rows', async () => {
    expect((await compare(source(), sourceOf())).isSame).toBe(true);
    expect((await compare(sourceOf(), sourceOf(), { key: ['id'] })).isSame).toBe(true);
    expect((await compare(sourceOf(), source([1, 'a']), { key: ['id'] })).rows).toEqual(counts(0, 0, 0, 1));
  });
});

test('a table that one side lacks is a difference even if it is empty, and several tables are written as JSON', async () => {
  const out = new MemorySink();
  const tables = {
    both: { a: source([1, 'a']), b: source([1, 'b']), key: ['id'] },
    'both in B': { a: source() },
    added: { b: source([7, null]) },
  };
  const result = await diff({ tables, out, workspace: new LocalWorkspace() });
  expect([...result.tables].map(([name, { isSame, onlyIn }]) => [name, isSame, onlyIn])).toEqual([
    ['both', false, undefined],
    ['both in B', false, 'a'],
    ['added', false, 'b'],
  ]);
  expect(out.toRecords().map(Object.values)).toEqual([
    ['both', 'changed', '{"id":1}', 'v', '{"id":1,"v":"a"}', '{"id":1,"v":"b"}'],
    ['added', 'extra', null, null, null, '{"id":7,"v":null}'],
  ]);
});

test("a row that can't be read fails the comparison, on either side", async () => {
  scratch.write('good.csv', 'a,b\n1,2\n3,4\n');
  scratch.write('bad.csv', 'a,b\n1,2\n3,4\n5,6,7\n');
  for (const paths of [
    ['good.csv', 'bad.csv'],
    ['bad.csv', 'good.csv'],
  ]) {
    const result = await describing(scratch).diff(...paths.map((path) => file(path)));
    expect([result.status, result.isSame, result.run.raised.code]).toEqual(['failed', false, 'RAGGED_ROW']);
  }
});

test('types that were guessed wrong from the first rows start the comparison over', async () => {
  const lines = Array.from({ length: 50_000 }, (_, at) => `${at},${'x'.repeat(90)}\n`).join('');
  scratch.write('a.csv', `n,s\n${lines}1.5,y\n`);
  scratch.write('b.csv', `n,s\n${lines}1.25,y\n`);
  const out = new MemorySink();
  const result = await describing(scratch).diff(file('a.csv'), file('b.csv'), { out });
  expect([result.rows, out.table.numRows]).toEqual([counts(50_000, 0, 1, 1), 2]);
});

test.each(['nothing', 'a failure', 'a cancellation'])('every spool is closed after %s', async (ending) => {
  const [local, controller, out] = [new LocalWorkspace(), new AbortController(), new MemorySink()];
  const spools = { opened: 0, closed: 0 };
  const workspace = {
    async spool() {
      const spool = await local.spool();
      spools.opened++;
      return { put: spool.put, close: () => (spools.closed++, spool.close()) };
    },
  };
  const late = {
    async *read(context) {
      const batch = new Batch(rowsOf([[1, 'b']]));
      yield batch;
      if (ending === 'a failure')
        context.reject(batch, 0, { code: 'MALFORMED_FILE', message: 'this is damaged' });
      if (ending === 'a cancellation') controller.abort();
      yield batch;
    },
  };
  const tables = { first: { a: source([1, 'a']), b: source() }, second: { a: source([1, 'a']), b: late } };
  const { run } = await diff({ tables, workspace, out, signal: controller.signal });
  expect(run.raised?.code).toBe({ 'a failure': 'MALFORMED_FILE', 'a cancellation': 'CANCELLED' }[ending]);
  expect([spools, out.table.numRows]).toEqual([{ opened: 5, closed: 5 }, ending === 'nothing' ? 4 : 0]);
});

describe('with far less memory than rows, the counts are those of a plain model', () => {
  const grouped = (rows, keyOf) =>
    rows.reduce((groups, row) => groups.set(keyOf(row), (groups.get(keyOf(row)) ?? 0) + 1), new Map());
  const shared = (a, b, keyOf) => {
    const theirs = grouped(b, keyOf);
    return [...grouped(a, keyOf)].reduce(
      (sum, [key, count]) => sum + Math.min(count, theirs.get(key) ?? 0),
      0,
    );
  };
  function model(given, b, { key, isKeyed }) {
    const a = isKeyed ? [...new Map(given.map((row) => [row[0], row])).values()] : given;
    const same = shared(a, b, (row) => JSON.stringify(row));
    const paired = key ? shared(a, b, ([id]) => id) : same;
    return counts(same, paired - same, a.length - paired, b.length - paired);
  }

  const SHAPES = {
    'distinct keys': (below) => [below(1500), String(below(2))],
    'one key among few others': (below) => [below(20) > 0 ? 1 : below(50) || null, String(below(1500))],
    'one row': (below) => (below(20) > 0 ? [1, 'a'] : [below(9), null]),
    'rows larger than memory': (below) => [below(40), below(9) > 0 ? '' : 'x'.repeat(400 + below(3))],
  };
  test.each(Object.keys(SHAPES))('%s', async (shape) => {
    let state = 7;
    const below = (limit) => (state = (state * 48_271) % 2_147_483_647) % limit;
    const sides = [900, 700].map((length) => Array.from({ length }, () => SHAPES[shape](below)));
    const spool = {
      put: async (bytes) =>
        (
          (kept) => async () =>
            kept.slice()
        )(bytes.slice()),
    };
    for (const terms of [{}, { key: ['id'] }, { key: ['id'], isKeyed: true }]) {
      for (const [a, b] of shape === 'distinct keys' ? [sides] : [sides, sides.toReversed()]) {
        const like = { schema: rowsOf([]).schema };
        const room = { spool, signal: new AbortController().signal, bytes: 384 };
        const comparison = new TableComparison({ a: like, b: like }, terms, room);
        for (const [side, rows] of Object.entries({ a, b }))
          for (let at = 0; at < rows.length; at += 500)
            await comparison.add(side, new Batch(rowsOf(rows.slice(at, at + 500))));
        const { rows } = await comparison.finish({ differences: async () => {}, isOmitted: () => false });
        expect(rows).toEqual(model(a, b, terms));
      }
    }
  });
});
