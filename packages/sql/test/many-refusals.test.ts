import { describe, expect, jest, test } from '@jest/globals';
import { DeadLetterFile } from '@rowmill/files';
import { DIALECTS, useDatabase } from '../../../test/support/databases';
import { lines } from '../../../test/support/runs';
import { useScratch } from '../../../test/support/scratch';
import { Session } from '../dist/session.js';
import { load } from './runs';

const scratch = useScratch();
const ROWS = 300;
const rowsWhere = (passes) => Array.from({ length: ROWS }, (_, at) => at + 1).filter(passes);

/** Loads a row for each id, and gives the rejected ids, the table's, and how many loads were tried. */
async function outcome(db, valueOf, options) {
  const execute = jest.spyOn(Session.prototype, 'execute');
  const pipeline = { deadLetter: new DeadLetterFile(scratch.at('dead.jsonl')) };
  const { raised } = await load(db, `id,n\n${lines(ROWS, (id) => `${id},${valueOf(id)}`)}`, {
    ...options,
    pipeline,
  });
  const tries = execute.mock.calls.filter(([sql]) => sql === 'savepoint rowmill').length;
  execute.mockRestore();
  const entries = raised ? [] : scratch.read('dead.jsonl').trim().split('\n');
  const stored = (await db.sql('select id from t order by id')).map(Number);
  return { raised, rejected: entries.map((line) => JSON.parse(line).row), stored, tries };
}

describe.each(DIALECTS)('%s', (dialect) => {
  const db = useDatabase(dialect, scratch);

  test.each(['append', 'upsert'])(
    'an %s tries about one load for each row if most are refused',
    async (mode) => {
      await db.sql('create table t (id integer primary key, n integer unique check (n > 0))');
      const isGood = (id) => id % 20 === 1;
      const got = await outcome(db, (id) => (isGood(id) ? id : id % 2 ? -id : id - ((id - 1) % 20)), {
        mode,
      });
      expect(got).toMatchObject({ stored: rowsWhere(isGood), rejected: rowsWhere((id) => !isGood(id)) });
      expect(got.tries).toBeLessThan(dialect === 'mysql' ? 1.2 * ROWS : ROWS / 2);
    },
  );
});

describe('sqlite', () => {
  const db = useDatabase('sqlite', scratch);
  const raising = (how, when) =>
    db.sql(
      'create table t (id integer primary key, n integer unique check (n > 0))',
      `create trigger no after insert on t when ${when} begin select raise(${how}, 'no'); end`,
    );

  test('an upsert finds the updates that are refused', async () => {
    await db.sql('create table t (id integer primary key, n integer check (n > 0))');
    await load(db, `id,n\n${lines(ROWS, (id) => `${id},1`)}`);
    const got = await outcome(db, (id) => (id % 3 ? 0 : 2), { mode: 'upsert' });
    expect(got.rejected).toEqual(rowsWhere((id) => id % 3));
    expect(await db.sql('select n, count(*) from t group by n')).toEqual(['1|200', '2|100']);
  });

  test.each(['append', 'upsert'])(
    "in an %s, a row that a trigger fails doesn't take a later one's key",
    async (mode) => {
      await raising('fail', 'new.id % 2 = 1');
      const { stored } = await outcome(db, (id) => Math.ceil(id / 2), { mode });
      expect(stored).toEqual(rowsWhere((id) => id % 2 === 0));
    },
  );

  test('a trigger that rolls the transaction back leaves no row', async () => {
    await raising('rollback', 'new.id = 200');
    const { raised, stored } = await outcome(db, (id) => (id < 4 ? -id : id));
    expect([raised.code, stored]).toEqual(['SINK_REJECTED', []]);
  });

  test('in an upsert, a row may still refer to the next one', async () => {
    await db.sql('create table t (id integer primary key, n integer references t)');
    const { rejected } = await outcome(db, (id) => (id < 4 ? -id : id === 200 || id === 201 ? id + 1 : id), {
      mode: 'upsert',
    });
    expect(rejected).toEqual([1, 2, 3]);
  });
});
