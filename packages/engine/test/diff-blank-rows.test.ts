import { describe, expect, test } from '@jest/globals';
import { Int32, Utf8 } from 'apache-arrow';
import { makeTable } from '../../../test/support/arrow';
import { useScratch } from '../../../test/support/scratch';
import { counts, describing, file, sourceOf } from './comparing';

const scratch = useScratch();
const { copy, diff } = describing(scratch);
const two = (...ids) =>
  sourceOf(makeTable(['id', new Int32(), ids], ['s', new Utf8(), ids.map((id) => id && `s${id}`)]));
const one = (...texts) => sourceOf(makeTable(['s', new Utf8(), texts]));

describe.each(['out.csv', 'out.xlsx'])('the blank rows of %s', (path) => {
  test.each([
    [two(1, null, 2, null), 4],
    [two(null), 1],
    [one('a', null, 'b', null, null), 5],
  ])("equal its source's rows of nulls, on either side", async (source, rows) => {
    await copy(source, file(path));
    expect((await diff(source, file(path))).rows).toEqual(counts(rows));
    expect((await diff(file(path), source)).rows).toEqual(counts(rows));
  });

  test('are counted exactly beside rows of nulls, and are skipped beside none', async () => {
    await copy(two(1, null, null), file(path));
    expect((await diff(two(1, null, null, null), file(path))).rows).toEqual(counts(3, 0, 1));
    expect((await diff(two(1, null), file(path))).rows).toEqual(counts(2, 0, 0, 1));
    expect((await diff(two(1), file(path))).rows).toEqual(counts(1));
    const skipping = file(path, { format: { blank_rows: 'skip' } });
    expect((await diff(two(1, null, null), skipping)).rows).toEqual(counts(1, 0, 2));
  });
});

test('an empty line is no row of nulls in a file of several columns', async () => {
  scratch.write('gap.csv', 'id,s\n\n1,s1\n\n');
  expect((await diff(two(1, null), file('gap.csv'))).rows).toEqual(counts(1, 0, 1));
});
