// Tables that refer to each other: their order, circles, orphans, and runs that stop half way.
import { expect, test } from '@jest/globals';
import { DeadLetterFile } from '@rowmill/files';
import { MapRows } from '@rowmill/processors';
import { describeOn, useDatabase } from '../../../test/support/databases';
import { useScratch } from '../../../test/support/scratch';
import { BROKEN_RULE, CIRCLE, CIRCLE_KEYS, copy, keysOf, makeCircle, tablesOf } from './copies';

const scratch = useScratch();
const ROWS = 'select * from emp order by id';
const throwing = (isBad) =>
  new MapRows((row) => {
    if (isBad(row)) throw new Error('no');
    return row;
  });

describeOn(
  'sqlite',
  'postgres',
  'mysql',
)('%s', (dialect) => {
  const [from, to] = [useDatabase('sqlite', scratch), useDatabase(dialect, scratch)];
  const run = (options, tables = CIRCLE, target = to) =>
    copy(scratch, from, target, tables, { ...options, pipeline: { batchSize: 1, ...options?.pipeline } });
  const addNewcomers = () =>
    from.sql(
      'insert into dept values (3, null)',
      'insert into emp values (5, 3, null)',
      'insert into emp values (4, 3, 5)',
      'update dept set boss = 5',
      'insert into badge values (2, 5)',
    );

  test('a circle is created, and then merged, replaced and synchronised', async () => {
    await makeCircle(from);
    expect((await run()).failure).toBeUndefined();
    expect(await keysOf(to)).toEqual(CIRCLE_KEYS);
    await addNewcomers();
    for (const mode of ['upsert', 'replace']) {
      expect((await run({ mode })).failure).toBeUndefined();
      expect(await to.sql(ROWS)).toEqual(await from.sql(ROWS));
      expect(await keysOf(to)).toEqual(CIRCLE_KEYS);
    }
    await from.sql(
      'delete from badge where id = 2',
      'update dept set boss = 3 where id < 3',
      'pragma foreign_keys = off',
    );
    await from.sql('delete from emp where id > 3', 'delete from dept where id = 3');
    expect((await run({ mode: 'sync', maxDeletedPercent: 100 })).failure).toBeUndefined();
    expect([await to.sql(ROWS), await keysOf(to)]).toEqual([await from.sql(ROWS), CIRCLE_KEYS]);
    await expect(to.sql('insert into badge values (9, 99)')).rejects.toMatchObject(BROKEN_RULE);
  });

  test("the destination's own keys give the order, and an orphan leaves it as it was", async () => {
    await makeCircle(from);
    await makeCircle(to);
    await addNewcomers();
    expect((await run({ mode: 'replace' })).failure).toBeUndefined();
    const before = await to.sql(ROWS);
    expect(before).toHaveLength(5);

    await from.sql('pragma foreign_keys = off', 'update emp set mentor = 77 where id = 1');
    for (const mode of ['upsert', 'replace']) {
      const { raised } = await run({ mode });
      expect([raised.code, raised.table, raised.message]).toEqual([
        'FK_VIOLATION',
        'emp',
        expect.stringContaining('"77"'),
      ]);
      expect([await to.sql(ROWS), await keysOf(to)]).toEqual([before, CIRCLE_KEYS]);
    }
  });

  test('parents come first without constraints too, and an orphan is then a bad row', async () => {
    const tables = [
      'create table z (id int primary key)',
      'create table a (z int, foreign key (z) references z (id))',
    ];
    await to.sql(...tables);
    await from.sql(
      ...tables,
      'pragma foreign_keys = off',
      'insert into z values (1)',
      'insert into a values (1), (2)',
    );
    const deadLetter = new DeadLetterFile(scratch.at('bad.jsonl'));
    const result = await run({ constraints: false, pipeline: { deadLetter } }, ['a', 'z']);
    expect([result.failure, result.rows.rejected, await to.sql('select * from a')]).toEqual([
      undefined,
      1,
      ['1'],
    ]);
  });

  test('a rejected parent fails the whole copy, which leaves no table', async () => {
    await makeCircle(from);
    const deadLetter = new DeadLetterFile(scratch.at('bad.jsonl'));
    const tables = { badge: {}, dept: {}, emp: { processors: [throwing(({ id }) => id === 3)] } };
    const { raised } = await run({ pipeline: { deadLetter } }, tables);
    expect([raised.code, raised.message]).toEqual(['FK_VIOLATION', expect.stringContaining('rejected')]);
    expect(await tablesOf(to)).toEqual([]);
  });

  test.each(CIRCLE)('a checkpointed run that stops in %s ends with every key', async (stopped) => {
    await makeCircle(from);
    await from.sql('insert into badge values (2, 1)');
    const tables = (isBad) =>
      Object.fromEntries(
        CIRCLE.map((name) => [name, { processors: [throwing((row) => name === stopped && isBad(row))] }]),
      );
    const pipeline = { checkpoint: true };
    expect(
      (
        await run(
          { pipeline },
          tables(({ id }) => id === 2),
        )
      ).isFailure,
    ).toBe(true);
    expect(
      (
        await run(
          { pipeline },
          tables(() => false),
        )
      ).failure,
    ).toBeUndefined();
    expect([await to.sql(ROWS), await keysOf(to)]).toEqual([await from.sql(ROWS), CIRCLE_KEYS]);
  });

  test('a history gets no key that its versions would break', async () => {
    await makeCircle(from);
    await from.sql('create unique index one_each on badge (emp)');
    expect((await run({ mode: 'history' })).omitted).toContain('the unique index "one_each"');
    await addNewcomers();
    expect([(await run({ mode: 'history' })).failure, await keysOf(to)]).toEqual([undefined, []]);
  });

  test('halt_on fails a copy that leaves a key out', async () => {
    await makeCircle(from);
    const result = await run({ pipeline: { haltOn: 'warning' } }, ['dept', 'badge']);
    expect([result.raised.code, await tablesOf(to)]).toEqual(['NOT_COPIED', []]);
  });

  if (dialect === 'sqlite') return;

  test('workers create a circle, and replace it', async () => {
    await makeCircle(from);
    for (const mode of ['append', 'replace']) {
      expect(
        (await run({ mode, onWorkers: true, pipeline: { fingerprint: 'same' } })).failure,
      ).toBeUndefined();
      expect([await to.sql(ROWS), await keysOf(to)]).toEqual([await from.sql(ROWS), CIRCLE_KEYS]);
    }
  });

  test('a missing schema is created, and goes again if the run fails', async () => {
    const schema = `${to.name}_more`;
    await to.asAdmin(
      dialect === 'mysql'
        ? `grant all on ${schema}.* to ${to.name}_0`
        : `grant create on database ${to.name} to ${to.name}_0`,
    );
    const isThere = () =>
      to.sql(`select count(*) from information_schema.schemata where schema_name = '${schema}'`);
    await makeCircle(from);
    await from.sql('pragma foreign_keys = off', 'insert into badge values (2, 77)');
    expect([(await run({ schema })).raised.code, await isThere()]).toEqual(['FK_VIOLATION', ['0']]);
    await from.sql('delete from badge where id = 2');
    expect((await run({ schema })).failure).toBeUndefined();
    await expect(to.sql(`insert into ${schema}.badge values (9, 99)`)).rejects.toThrow(/foreign key/);
    await to.sql(`drop schema ${schema}${dialect === 'postgres' ? ' cascade' : ''}`);
  });

  test('an account that owns nothing loads a circle, if PostgreSQL can defer it', async () => {
    await makeCircle(from);
    await makeCircle(to);
    if (dialect === 'postgres')
      await to.sql(
        'alter table dept drop constraint dept_boss_fkey, add foreign key (boss) references emp deferrable',
        'alter table emp alter constraint emp_mentor_fkey deferrable',
      );
    const user = await to.account(
      ...CIRCLE.map((name) => `grant select, insert, delete on ${name} to $user`),
    );
    await addNewcomers();
    expect((await run({ mode: 'replace' }, CIRCLE, user)).failure).toBeUndefined();
    expect(await to.sql(ROWS)).toEqual(await from.sql(ROWS));
  });

  if (dialect === 'postgres') return;

  test('tables that a stopped run left without their keys get them from the next', async () => {
    await makeCircle(from);
    const user = await to.account(`grant create, select, insert on ${to.name}.* to $user`);
    expect((await run({}, CIRCLE, user)).failure).toContain('Grant ALTER');
    expect([await tablesOf(to), await keysOf(to)]).toEqual([CIRCLE, []]);
    expect((await run()).failure).toBeUndefined();
    expect([await to.sql(ROWS), await keysOf(to)]).toEqual([await from.sql(ROWS), CIRCLE_KEYS]);
    const comments =
      "select table_name from information_schema.tables where table_schema = database() and table_comment <> ''";
    expect(await to.sql(comments)).toEqual([]);
  });
});
