// Views, triggers and rules, which make a statement do more or less than it says.
import { expect, test } from '@jest/globals';
import { SqlSource } from '@rowmill/sql';
import { connect, describeOn, DIALECTS, useDatabase } from '../../../test/support/databases';
import { useScratch } from '../../../test/support/scratch';
import { load, viaParquet } from './runs';

const scratch = useScratch();
const ROWS = 'id,n\n1,a\n2,b\n';
const PARENT = ['create table p (id integer primary key, n text)', "insert into p values (7, 'old')"];
const child = (action = 'on delete cascade') => [
  `create table ch (id integer, foreign key (id) references p (id) ${action})`,
  'insert into ch values (7)',
];
const replace = async (db, table, rows = ROWS) => (await load(db, rows, { table, mode: 'replace' })).said;
const refusal = (words) => ({ code: 'SINK_REJECTED', message: expect.stringContaining(words) });

describeOn(
  'sqlite',
  'postgres',
  'mysql',
)('%s', (dialect) => {
  const db = useDatabase(dialect, scratch);
  const view = (name, table) => [
    `create view ${name} as select id, n from ${table}`,
    ...(dialect === 'sqlite'
      ? [
          `create trigger ${name}_i instead of insert on ${name} begin insert into ${table} values (new.id, new.n); end`,
          `create trigger ${name}_d instead of delete on ${name} begin delete from ${table} where id = old.id; end`,
        ]
      : []),
  ];

  test.each(['v', 'w'])("replace doesn't cascade through the view %s", async (table) => {
    await db.sql(...PARENT, ...child(), ...view('v', 'p'), ...view('w', 'v'));
    expect(await replace(db, table)).toMatchObject(refusal('"ch"'));
    expect(await db.sql('select * from ch join p using (id)')).toEqual(['7|old']);
    await db.sql('drop table ch');
    expect([await replace(db, table), await db.sql('select id from p')]).toEqual([undefined, ['1', '2']]);
  });

  test.each(['append', 'replace'])('a key that names no column is refused in mode %s', async (mode) => {
    await db.sql(...PARENT);
    expect((await load(db, ROWS, { table: 'p', mode, key: 'nope' })).said.code).toBe('COLUMN_NOT_FOUND');
    expect((await load(db, ROWS, { table: 'p', mode, key: 'ID' })).said).toBeUndefined();
  });

  test("only a text file's values are read as base64", async () => {
    const bytes = dialect === 'postgres' ? 'bytea' : 'blob';
    await db.sql(`create table t (s ${bytes})`, 'create table u (s text)', "insert into u values ('John')");
    for (const source of [new SqlSource(db.knex, { tableName: 'u' }), await viaParquet(db, 'u')])
      expect((await load(db, source)).said).toMatchObject(refusal('not bytes'));
    await load(db, 's\nSm9obg==\n');
    expect(await db.sql('select s from t')).toEqual(['John']);
  });
});

describeOn('sqlite')('%s', (dialect) => {
  const db = useDatabase(dialect, scratch);

  test('replace fails if a trigger keeps old rows', async () => {
    await db.sql(...PARENT, 'create trigger keep before delete on p begin select raise(ignore); end');
    expect([await replace(db, 'p'), await db.sql('select id from p')]).toMatchObject([
      refusal('old rows'),
      ['7'],
    ]);
  });

  test('a view that only marks rows as deleted is replaced', async () => {
    await db.sql(
      ...PARENT,
      ...child(),
      'alter table p add gone integer',
      'create view v as select id, n from p where gone is null',
      'create trigger i instead of insert on v begin insert into p (id, n) values (new.id, new.n); end',
      'create trigger d instead of delete on v begin update p set gone = 1 where id = old.id; end',
    );
    expect([await replace(db, 'v'), await db.sql('select id from v')]).toEqual([undefined, ['1', '2']]);
    expect(await db.sql('select * from ch')).toEqual(['7']);
  });

  const seen = (when, action) => [
    'create table seen (n text primary key)',
    "insert into seen values ('a')",
    ...['insert', 'update'].map(
      (event) =>
        `create trigger on_${event} ${when} ${event} on t begin insert or ${action} into seen values (new.n); end`,
    ),
  ];

  test.each([
    ['', 'before', 'ignore'],
    ['', 'after', 'replace'],
    ['on conflict replace', 'after', 'ignore'],
  ])("a key %s leaves a trigger's %s … or %s alone", async (clause, when, action) => {
    await db.sql(`create table t (id integer primary key ${clause}, n text)`, ...seen(when, action));
    expect((await load(db, ROWS)).validation.messages).toEqual([]);
    expect((await load(db, 'id,n\n1,b\n3,a\n', { mode: 'upsert' })).validation.messages).toEqual([]);
    expect(await db.sql('select * from t')).toEqual(['1|b', '2|b', '3|a']);
  });

  test.each(['replace', 'ignore'].flatMap((clause) => ['before', 'after'].map((when) => [clause, when])))(
    "a table's own on conflict %s loses no row, with a trigger %s or through a view",
    async (clause, when) => {
      await db.sql(
        `create table t (id integer, n text, unique (id) on /* why */ conflict ${clause})`,
        "insert into t values (1, 'old')",
        ...seen(when, 'ignore'),
        'create view v as select * from t',
        'create trigger i instead of insert on v begin insert into t values (new.id, new.n); end',
      );
      for (const table of ['t', 'v'])
        expect((await load(db, ROWS, { table })).said).toMatchObject(refusal('same key'));
      expect(await db.sql('select * from t')).toEqual(['1|old']);
    },
  );

  test('a commit that a reader holds up past the timeout is known not to have happened', async () => {
    await db.sql(...PARENT);
    await db.knex.raw('pragma busy_timeout = 10');
    const other = connect(dialect, db.url);
    const reader = await other.transaction();
    await reader.raw('select * from p');
    const { raised } = await load(db, ROWS, { table: 'p', timeout: 0.3 });
    await reader.rollback().finally(() => other.destroy());
    expect([raised.code, await db.sql('select id from p')]).toEqual(['CONNECTION_FAILED', ['7']]);
  });
});

describeOn('postgres')('%s', (dialect) => {
  const db = useDatabase(dialect, scratch);

  test.each([
    [
      'a trigger',
      'create function keep() returns trigger language plpgsql as $$ begin return null; end $$',
      'create trigger keep before delete on p for each row execute function keep()',
    ],
    ['a rule', 'create rule keep as on delete to p do instead nothing', 'select'],
    [
      'a policy',
      'alter table p enable row level security, force row level security',
      'create policy s on p for select using (true); create policy i on p for insert with check (true)',
    ],
  ])('replace fails if %s keeps old rows', async (_, first, second) => {
    await db.sql(...PARENT, first, second, 'select');
    expect([await replace(db, 'p'), await db.sql('select id from p')]).toMatchObject([
      refusal('old rows'),
      ['7'],
    ]);
  });

  test('a view that only marks rows as deleted is replaced, also without SELECT', async () => {
    await db.sql(
      ...PARENT,
      'alter table p add gone boolean',
      'create view v as select id, n from p where gone is null',
      'create rule d as on delete to v do instead update p set gone = true where id = old.id',
    );
    expect([await replace(db, 'v'), await db.sql('select id from v')]).toEqual([undefined, ['1', '2']]);
    const user = await db.account('grant insert, delete on v to $user');
    expect([await replace(user, 'v', 'id\n3\n'), await db.sql('select id from v')]).toEqual([
      undefined,
      ['3'],
    ]);
  });

  test('a rule on insert is obeyed', async () => {
    await db.sql(
      ...PARENT,
      'create table t (like p)',
      'create rule r as on insert to t do instead insert into p values (new.id, new.n)',
    );
    expect((await load(db, ROWS)).validation.messages).toEqual([]);
    expect([await db.sql('table t'), await db.sql('select id from p order by 1')]).toEqual([
      [],
      ['1', '2', '7'],
    ]);
  });

  test('money takes no leading zero or +', async () => {
    await db.sql('create table t (m money)');
    for (const text of ['007', '+7', '$007'])
      expect((await load(db, `m\n${text}\n`)).raised.code).toBe('SINK_REJECTED');
    expect((await load(db, 'm\n$0.05\n-0.50\n')).raised).toBeUndefined();
  });

  test("a bit string and a number aren't taken for each other", async () => {
    await db.sql('create table t (b varbit, n integer)');
    for (const query of ["select B'10'::varbit as n", 'select 10 as b'])
      expect((await load(db, new SqlSource(db.knex, query))).said).toMatchObject(refusal('base two'));
    await load(db, 'b\n10\n');
    expect(await db.sql('select b from t')).toEqual(['10']);
  });
});

describeOn('mysql')('%s', (dialect) => {
  const db = useDatabase(dialect, scratch);

  test("a view of a table that can't roll back is refused, but not one that only reads it", async () => {
    await db.sql(
      ...PARENT,
      'create table m (id integer, n text) engine = MyISAM',
      "insert into m values (7, 'old')",
      'create view v as select a.id, a.n from m a',
      "create view w as select * from p where id in (select id from m) or n <> ' from `x`.`y`'",
    );
    for (const mode of ['append', 'replace'])
      expect((await load(db, ROWS, { table: 'v', mode })).said).toMatchObject(refusal('roll back'));
    expect([await replace(db, 'w'), await db.sql('select id from m')]).toEqual([undefined, ['7']]);
  });

  test("replace is refused if the account can't see what is beneath a view", async () => {
    await db.sql(...PARENT, 'create view v as select * from p');
    for (const more of ['', ', show view']) {
      const user = await db.account(`grant select, insert, delete${more} on v to $user`);
      expect(await replace(user, 'v')).toMatchObject(refusal('beneath the view'));
    }
  });

  test('replace through a filtered view minds only the children of the rows that it deletes', async () => {
    await db.sql(...PARENT, ...child(''), 'create view v as select * from p where id < 5');
    expect(await replace(db, 'v')).toBeUndefined();
    await db.sql('insert into ch values (1)');
    expect(await replace(db, 'v')).toMatchObject(refusal('"ch"'));
  });

  test("a delete trigger's own delete cascades, or replace is refused", async () => {
    await db.sql(
      ...PARENT,
      ...child(),
      'create table t (id integer, n text)',
      "insert into t values (7, 'old')",
    );
    await db.asAdmin('create trigger d after delete on t for each row delete from p where id = old.id');
    for (const more of ['', ', trigger']) {
      const user = await db.account(`grant select, insert, delete${more} on t to $user`);
      expect(await replace(user, 't')).toMatchObject(refusal('deletes other rows'));
    }
    expect(await db.sql('select id from p')).toEqual(['7']);
    expect([await replace(db, 't'), await db.sql('select * from ch')]).toEqual([undefined, []]);
  });
});

describeOn('mysql')('from PostgreSQL to %s', (dialect) => {
  if (!DIALECTS.includes('postgres')) return void test.skip('a bit string keeps its bits', () => {});
  const [from, to] = [useDatabase('postgres', scratch), useDatabase(dialect, scratch)];

  test('a bit string keeps its bits', async () => {
    await to.sql('create table t (b bit(4))');
    await load(to, new SqlSource(from.knex, "select unnest('{10,0011,null}'::varbit[]) as b"));
    expect(await to.sql('select b + 0 from t')).toEqual(['2', '3', 'null']);
  });
});
