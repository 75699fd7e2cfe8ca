// Accounts with few privileges, and tables that do more than store what they are given.
import { expect, test } from '@jest/globals';
import { connect, describeOn, IS_ORACLE, useDatabase } from '../../../test/support/databases';
import { useScratch } from '../../../test/support/scratch';
import { load, warningsOf } from './runs';

const scratch = useScratch();

describeOn('postgres', 'mysql')('%s', (dialect) => {
  const db = useDatabase(dialect, scratch);
  const temporary = () =>
    dialect === 'mysql' ? [`grant create temporary tables on ${db.name}.* to $user`] : [];

  test.each([
    ['append', 'insert', ['1|old', '2|new']],
    ['replace', 'select, insert, delete', ['2|new']],
    ['upsert', 'select, insert, update', ['1|old', '2|new']],
  ])('%s needs only %s', async (mode, privileges, rows) => {
    await db.sql('create table t (n integer primary key, s text)', "insert into t values (1, 'old')");
    const user = await db.account(
      `grant ${privileges} on t to $user`,
      ...(mode === 'upsert' ? temporary() : []),
    );
    expect((await load(user, 'n,s\n2,new\n', { mode })).said).toBeUndefined();
    expect(await db.sql('select * from t order by n')).toEqual(rows);
  });

  test("replace doesn't cascade into a table that the account can't see", async () => {
    await db.sql(
      'create table t (n integer primary key)',
      'create table kid (n integer, foreign key (n) references t (n) on delete cascade on update cascade)',
      'insert into t values (1)',
      'insert into kid values (1)',
    );
    const user = await db.account('grant select, insert, delete on t to $user');
    expect((await load(user, 'n\n1\n', { mode: 'replace' })).said.code).toBe('SINK_REJECTED');
    // With a second unique key, MySQL gives no sign of the child.
    await db.sql('alter table t add other integer unique');
    await load(user, 'n\n1\n', { mode: 'replace' });
    expect(await db.sql('select * from kid')).toEqual(['1']);
  });

  test('replace is refused while rows refer to the old ones, but not by the table itself', async () => {
    await db.sql(
      'create table t (n integer primary key, up integer, foreign key (up) references t (n))',
      'create table kid (n integer, foreign key (n) references t (n))',
      'insert into t values (1, null), (2, 1)',
      'insert into kid values (1)',
    );
    expect((await load(db, 'n\n3\n', { mode: 'replace' })).said.message).toContain('foreign key');
    await db.sql('delete from kid');
    expect((await load(db, 'n,up\n3,9\n', { mode: 'replace' })).said.message).toContain('foreign key');
    expect([(await load(db, 'n\n3\n', { mode: 'replace' })).said, await db.sql('select n from t')]).toEqual([
      undefined,
      ['3'],
    ]);
  });

  test.each(['append', 'replace', 'upsert'])('%s goes through an updatable view', async (mode) => {
    await db.sql('create table t (n integer primary key, s text)', 'create view v as select * from t');
    const result = await load(db, 'n,s\n1,a\n', { table: 'v', mode, key: 'n' });
    expect([result.validation.messages, await db.sql('select * from t')]).toEqual([[], ['1|a']]);
  });
});

describeOn('sqlite', 'postgres')('%s', (dialect) => {
  const db = useDatabase(dialect, scratch);
  const skipOddRows = () =>
    dialect === 'sqlite'
      ? ['insert', 'update'].map(
          (event) =>
            `create trigger on_${event} before ${event} on t when new.n % 2 = 1 begin select raise(ignore); end`,
        )
      : [
          'create function skip() returns trigger language plpgsql as $$ begin return case when new.n % 2 = 0 then new end; end $$',
          'create trigger skip before insert or update on t for each row execute function skip()',
        ];

  test.each(['append', 'upsert'])(
    'rows that a trigger skips in an %s are a warning with both counts',
    async (mode) => {
      await db.sql('create table t (n integer, s text)', "insert into t values (1, 'old')", ...skipOddRows());
      const text = 'n,s\n1,a\n2,b\n3,c\n';
      const halted = await load(db, text, { mode, key: 'n', pipeline: { haltOn: 'warning' } });
      expect([halted.raised.code, await db.sql('select * from t')]).toEqual([
        'ROW_COUNT_MISMATCH',
        ['1|old'],
      ]);
      expect(warningsOf(await load(db, text, { mode, key: 'n' }))).toMatchObject([
        { code: 'ROW_COUNT_MISMATCH', message: expect.stringMatching(/sent 3 rows.* stored 1\b/) },
      ]);
      expect(await db.sql('select * from t order by n')).toEqual(['1|old', '2|b']);
    },
  );
});

describeOn('postgres')('%s', (dialect) => {
  const db = useDatabase(dialect, scratch);
  const PARTITIONED = [
    'create table t (n integer primary key) partition by range (n)',
    'create table t1 partition of t for values from (0) to (9)',
  ];

  test.each([
    [
      'a foreign key to a partition',
      't',
      [...PARTITIONED, 'create table kid (n integer references t1 on delete cascade)'],
    ],
    [
      "a foreign key to a partition's parent",
      't1',
      [...PARTITIONED, 'create table kid (n integer references t on delete cascade)'],
    ],
    ['INHERITS', 't', ['create table t (n integer)', 'create table kid () inherits (t)']],
    [
      'a view',
      'v',
      [
        'create table t (n integer primary key)',
        'create view v as table t',
        'create table kid (n integer references t on delete cascade)',
      ],
    ],
  ])("replace doesn't reach another table through %s", async (_, table, statements) => {
    await db.sql(...statements, 'insert into t values (1)', 'insert into kid values (1)');
    expect((await load(db, 'n\n1\n', { table, mode: 'replace' })).said.message).toContain('"kid"');
    expect(await db.sql('select * from kid')).toEqual(['1']);
  });

  test('a partitioned table that refers to itself is replaced', async () => {
    await db.sql(
      ...PARTITIONED,
      'alter table t add up integer references t on delete cascade',
      'insert into t values (1)',
    );
    expect([(await load(db, 'n\n2\n', { mode: 'replace' })).said, await db.sql('select n from t')]).toEqual([
      undefined,
      ['2'],
    ]);
  });

  test('an upsert without TEMPORARY names the grant', async () => {
    await db.sql('create table t (n integer primary key)');
    await db.asAdmin(`revoke temporary on database ${db.name} from public`);
    expect((await load(db, 'n\n1\n', { mode: 'upsert' })).said.message).toContain(
      'Grant TEMPORARY on the database',
    );
    const user = await db.account(
      'grant all on t to $user',
      `grant temporary on database ${db.name} to $user`,
    );
    expect((await load(user, 'n\n1\n', { mode: 'upsert' })).said).toBeUndefined();
  });

  test("ids load with a warning if the role can't move their sequence", async () => {
    await db.sql('create table t (id serial primary key)');
    const user = await db.account('grant all on t to $user', 'grant usage, select on t_id_seq to $user');
    expect(warningsOf(await load(user, 'id\n7\n'))).toMatchObject([
      { code: 'SEQUENCE_NOT_ADVANCED', column: 'id' },
    ]);
    await db.sql("select setval('t_id_seq', 50)");
    expect([warningsOf(await load(user, 'id\n8\n')), await db.sql('select * from t order by id')]).toEqual([
      [],
      ['7', '8'],
    ]);
  });

  test("ids that are loaded through a view move its table's sequence", async () => {
    await db.sql('create table t (id integer generated always as identity)', 'create view v as table t');
    await load(db, 'id\n7\n', { table: 'v' });
    expect(await db.sql('insert into t default values returning id')).toEqual(['8']);
  });

  test.each(['append', 'upsert'])(
    'under row-level security, an %s loads what the policy allows',
    async (mode) => {
      await db.sql(
        'create table t (n integer primary key, s text)',
        'alter table t enable row level security',
        'create policy small on t using (n < 5)',
      );
      const user = await db.account('grant all on t to $user');
      const result = await load(user, 'n,s\n1,a\n7,b\n2,c\n', {
        mode,
        commit: 'batch',
        batchSize: 2,
        pipeline: { onError: 'log_and_continue' },
      });
      expect(result.said).toMatchObject({ line: 3, message: expect.stringContaining('row-level security') });
      expect(await db.sql('select n from t order by n')).toEqual(['1', '2']);
    },
  );
});

describeOn('mysql')('%s', (dialect) => {
  const db = useDatabase(dialect, scratch);
  /** The administrator's connections, with a setting that only it may change. */
  async function withSetting(setting, use) {
    const afterCreate = (connection, done) =>
      connection.query(`set ${setting}`, (error) => done(error, connection));
    const knex = connect(dialect, new URL(`/${db.name}`, process.env.TEST_MYSQL_URL).href, {
      pool: { min: 0, afterCreate },
    });
    return use({ knex }).finally(() => knex.destroy());
  }

  test('a warning refuses a row even if the server lists none', async () => {
    await db.sql('create table t (s tinytext)');
    const { said } = await withSetting('max_error_count = 0', (admin) =>
      load(admin, `s\n${'x'.repeat(300)}\n`),
    );
    expect(said).toMatchObject({ code: 'SINK_REJECTED', line: 2 });
  });

  test('an upsert matches on a long text', async () => {
    const start = 'x'.repeat(800);
    await db.sql('create table t (k longtext, n integer)', `insert into t values ('${start}a', 0)`);
    await load(db, `k,n\n${start}a,1\n${start}b,2\n`, { mode: 'upsert', key: 'k' });
    expect(await db.sql('select n from t order by k')).toEqual(['1', '2']);
  });

  (IS_ORACLE ? test : test.skip)(
    'under sql_require_primary_key, an upsert works and a new table needs a key',
    async () => {
      await withSetting('sql_require_primary_key = on', async (admin) => {
        expect((await load(admin, 'n\n1\n', { createTable: true })).said.message).toContain('Set key');
        expect(
          (await load(admin, 'n\n1\n', { createTable: true, mode: 'upsert', key: 'n' })).said,
        ).toBeUndefined();
      });
    },
  );
});
