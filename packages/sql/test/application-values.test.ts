// Values that applications store although their columns' types don't suggest them.
import { expect, test } from '@jest/globals';
import { SqlSource } from '@rowmill/sql';
import { describeOn, useDatabase } from '../../../test/support/databases';
import { useScratch } from '../../../test/support/scratch';
import { explain } from '../dist/mysql/errors.js';
import { client, copy } from './copies';

const scratch = useScratch();

describeOn('mysql')('zero dates', (dialect) => {
  const [from, to] = [useDatabase(dialect, scratch), useDatabase(dialect, scratch)];
  const asNull = (options?) =>
    copy(
      scratch,
      from,
      to,
      {
        posts: {
          source: new SqlSource(
            from.knex,
            { tableName: 'posts' },
            { zeroDatesAsNull: true, unchanging: true },
          ),
        },
      },
      options,
    );
  const fill = (day) =>
    client(
      from,
      `set sql_mode = ''; create table posts (id int primary key, d date not null, dt datetime(3) not null, ts timestamp null);
      insert into posts values (1, 0, 0, 0), (2, '${day}', '2031-02-03 04:05:06', null)`,
    );

  test.each([false, true])('are null only if that is asked for (on workers: %s)', async (onWorkers) => {
    fill('2031-02-03');
    expect((await copy(scratch, from, to, ['posts'])).failure).toContain('zero_dates_as_null');
    const { failure, omitted } = await asNull({ onWorkers, pipeline: { fingerprint: 'posts' } });
    expect([failure, omitted]).toEqual([
      undefined,
      ['NOT NULL of the column "d"', 'NOT NULL of the column "dt"'],
    ]);
    expect(client(to, 'select id, d, dt is null, ts is null from posts order by id')).toEqual([
      '1|NULL|1|1',
      '2|2031-02-03|0|1',
    ]);
  });

  test('a date that is partly zero is still refused', async () => {
    fill('2031-00-00');
    expect((await asNull()).failure).toContain('"2031-00-00" is not a date');
  });
});

describeOn('sqlite')('a TIME column', (dialect) => {
  const [from, to] = [useDatabase(dialect, scratch), useDatabase(dialect, scratch)];

  test('is read as timestamps if all its values have a date', async () => {
    await from.sql(
      'create table alarms (dated time, plain time, unused time)',
      "insert into alarms values ('2000-01-01 10:00:00', '10:00:00', null), (null, null, null)",
    );
    expect(
      (await copy(scratch, from, to, ['alarms'], { prefix: 'new_', constraints: false })).failure,
    ).toBeUndefined();
    expect(client(to, "select type from pragma_table_info('new_alarms')")).toEqual([
      'TIMESTAMP',
      'TIME',
      'TIME',
    ]);
    expect(client(to, 'select datetime(dated) from new_alarms')).toEqual(['2000-01-01 10:00:00', '']);
  });
});

test("MySQL's refusal of a temporary table names the privilege", () => {
  const denied = { errno: 1044, sqlMessage: 'Access denied' };
  expect(explain({ ...denied, sql: 'create temporary table t (n int)' }).message).toContain(
    'CREATE TEMPORARY TABLES',
  );
  expect(explain(denied).reason).toBe('noDatabase');
});
