// A new table is made like its source, between any two databases.
import { describe, expect, test } from '@jest/globals';
import { Cast, DropColumns, RenameColumns } from '@rowmill/processors';
import { defineTable } from '@rowmill/schema';
import { DIALECTS, describeOn, IS_ORACLE, useDatabase } from '../../../test/support/databases';
import { useScratch } from '../../../test/support/scratch';
import { BROKEN_RULE, client, copy, keysOf } from './copies';
import { csv } from './runs';

const scratch = useScratch();
const ALL = ['sqlite', 'postgres', 'mysql'];

function between(pairs, body) {
  for (const [source, target] of pairs) {
    const isAvailable = DIALECTS.includes(source) && DIALECTS.includes(target);
    (isAvailable ? describe : describe.skip)(`${source} to ${target}`, () => {
      const [from, to] = [useDatabase(source, scratch), useDatabase(target, scratch)];
      body(from, to, (...given) => copy(scratch, from, to, ...given));
    });
  }
}

const SHOP = {
  sqlite: { id: 'integer primary key autoincrement', time: 'datetime', flag: 'boolean', slash: "'a\\b?é'" },
  postgres: { id: 'serial primary key', time: 'timestamp', flag: 'boolean', slash: "'a\\b?é'" },
  mysql: {
    ...{ id: 'int auto_increment primary key', time: 'datetime', flag: 'tinyint(1)', slash: "'a\\\\b?é'" },
    options: `collate ${IS_ORACLE ? 'utf8mb4_0900_bin' : 'utf8mb4_nopad_bin'}`,
  },
};

between(
  ALL.flatMap((source) => ALL.filter((target) => target !== source).map((target) => [source, target])),
  (from, to, run) => {
    test("the database's own client finds the keys, defaults, identity and limits", async () => {
      const { id, time, flag, slash, options = '' } = SHOP[from.dialect];
      client(
        from,
        [
          `create table shop (id ${id}, code varchar(5) not null unique, tier varchar(9) not null default 'it''s',
          path varchar(9) default ${slash}, n smallint default -3, price decimal(6,2) default 1.5,
          paid ${flag} default true, day date default '2031-02-03', made ${time} default current_timestamp) ${options}`,
          `create table stock (shop int not null, sku varchar(20) not null, primary key (sku, shop),
          constraint its_shop foreign key (shop) references shop (id) on delete cascade on update cascade) ${options}`,
          `create table sale (shop int, sku varchar(20), n int, constraint positive check (n > 0),
          foreign key (sku, shop) references stock (sku, shop) on delete set null) ${options}`,
          'create index by_tier on shop (tier, n desc)',
          "insert into shop (code) values ('a'), ('A'), ('a '), ('gone'), ('gone2')",
          'delete from shop where id > 3',
          "insert into stock values (1, 'x'), (1, 'X'), (2, 'x')",
          "insert into sale values (2, 'x', 1)",
        ].join('; '),
      );
      const result = await run(['sale', 'shop', 'stock']);
      expect([result.failure, result.omitted]).toEqual([undefined, ['the check "positive"']]);

      const added = client(
        to,
        `insert into shop (code) values ('new'); select id, tier, path, n, price, day from shop
        where code = 'new' and made > '2020-01-01' and paid = ${from.dialect === 'mysql' ? 1 : 'true'}`,
      );
      expect(added).toEqual(["6|it's|a\\b?é|-3|1.50|2031-02-03"]);
      for (const refused of [
        "insert into shop (code) values ('a')",
        'insert into shop (code) values (null)',
        "insert into stock values (9, 'x')",
        "insert into stock values (1, 'x')",
        "insert into sale values (2, 'X', 1)",
        ...(to.dialect === 'sqlite'
          ? []
          : ["insert into shop (code) values ('sixsix')", 'update shop set n = 40000']),
      ])
        expect(() => client(to, refused)).toThrow(/constraint|duplicate|null|too long|out of range/i);
      expect(client(to, 'delete from shop where id = 2; select count(*), count(sku) from sale')).toEqual([
        '1|0',
      ]);
      const index = {
        postgres: "select indexdef from pg_indexes where indexname = 'by_tier'",
        sqlite: "select sql from sqlite_master where name = 'by_tier'",
        mysql: 'show create table shop',
      }[to.dialect];
      expect(client(to, index).join().replace(/["` ]/g, '')).toMatch(/by_tier.*\(tier,ndesc\)/i);
    });
  },
);

between(
  ALL.map((dialect) => [dialect, dialect]),
  (from, to, run) => {
    test('checks, enums and collations arrive within one dialect', async () => {
      const { dialect } = from;
      if (dialect === 'postgres') await from.sql("create type mood as enum ('ok', 'it''s')");
      const [mood, collation] = {
        postgres: ['mood', '"C"'],
        mysql: ["enum('ok', 'it''s')", 'utf8mb4_general_ci'],
        sqlite: ["text check (m in ('ok', 'it''s'))", 'nocase'],
      }[dialect];
      await from.sql(
        `create table t (n int, m ${mood} default 'ok', s varchar(9) collate ${collation} default 'x''y', -- check (
          constraint odd check (n > 0 and s <> 'é)''b'))`,
        "insert into t values (1, 'it''s', 'Abc')",
      );
      const result = await run(['t']);
      expect([result.failure, result.omitted]).toEqual([undefined, []]);
      for (const refused of ['n = 0', "m = 'bad'", "s = 'é)''b'"])
        await expect(to.sql(`update t set ${refused}`)).rejects.toMatchObject(BROKEN_RULE);
      await to.sql('insert into t (n) values (2)');
      expect(await to.sql('select * from t order by n')).toEqual(["1|it's|Abc", "2|ok|x'y"]);
      expect(await to.sql("select n from t where s = 'abc'")).toEqual(dialect === 'postgres' ? [] : ['1']);
    });

    test('constraints follow renamed columns and tables, and those of changed columns are listed', async () => {
      await from.sql(
        'create table p (id int primary key, a int not null, b int, c int, d int default 7, constraint on_a check (a > 0))',
        'create table other (id int primary key)',
        `create table k (id int primary key, p int, o int, constraint to_p foreign key (p) references p (id),
          constraint to_other foreign key (o) references other (id))`,
        'create unique index one_a on p (a)',
        'create index by_c on p (c)',
        'insert into p values (1, 1, null, 1, 1), (2, 2, null, 1, 1)',
        'insert into k values (1, 2, null)',
      );
      const processors = [
        new RenameColumns({ id: 'pid', a: 'b', b: 'a' }),
        new DropColumns(['c']),
        new Cast({ d: 'string' }),
      ];
      for (const prefix of ['app_', 'x'.repeat(58)]) {
        const result = await run({ k: {}, p: { processors } }, { prefix });
        expect(result.failure).toBeUndefined();
        expect(result.omitted.sort()).toEqual([
          'the check "on_a"',
          'the foreign key "to_other"',
          'the index "by_c"',
        ]);
        for (const refused of [
          'p (pid, b) values (3, 1)',
          'p (pid, a) values (3, 3)',
          'k values (2, 9, null)',
        ])
          await expect(to.sql(`insert into ${prefix}${refused}`)).rejects.toMatchObject(BROKEN_RULE);
        await to.sql(
          `insert into ${prefix}p (pid, b) values (3, 3)`,
          `insert into ${prefix}k values (2, 3, 77)`,
        );
        expect(await to.sql(`select * from ${prefix}p where pid = 3`)).toEqual(['3|3|null|7']);
      }
    });
  },
);

between([['postgres', 'mysql']], (from, to, run) => {
  test('all that is left out is listed by name', async () => {
    await from.sql(
      "create type mood as enum ('ok')",
      'create domain code as varchar(4) not null',
      `create table t (id uuid primary key default gen_random_uuid(), m mood, c code, n int, tags int[],
        twice int generated always as (n * 2) stored, up uuid references t on delete set default deferrable,
        at timestamptz default now(), since timestamptz default '2031-01-01 12:00+02')`,
      "create function f() returns trigger language plpgsql as 'begin return new; end'",
      'create trigger audit before insert on t for each row execute function f()',
      'create index by_double on t ((n * 2))',
      'create unique index some_rows on t (n) where n > 5',
      'create index by_tags on t using gin (tags)',
      'create policy mine on t using (true)',
      "comment on column t.n is 'a number'",
      "insert into t (c, n) values ('a', 4)",
    );
    const result = await run(['t']);
    expect(result.omitted.sort()).toEqual([
      'the comment on "n"',
      'the default of the column "id"',
      'the enum "mood" of the column "m"',
      'the expression that generates the column "twice"',
      'the index "by_double"',
      'the index "by_tags"',
      'the option DEFERRABLE of the foreign key "t_up_fkey"',
      'the option ON DELETE SET DEFAULT of the foreign key "t_up_fkey"',
      'the row-level security policy "mine"',
      'the trigger "audit"',
      'the type "code" of the column "c"',
      'the unique index "some_rows"',
    ]);
    await to.sql("insert into t (id, c) values ('x', 'b')");
    const sql =
      'select twice, cast(since as char), abs(timestampdiff(minute, at, utc_timestamp())) < 9 from t order by c';
    expect(await to.sql(sql)).toEqual([
      '8|2031-01-01 10:00:00.000000|1',
      'null|2031-01-01 10:00:00.000000|1',
    ]);
  });

  test("long texts fit within MySQL's limits on keys and rows", async () => {
    const many = (count, type, prefix) => Array.from({ length: count }, (_, at) => `${prefix}${at} ${type}`);
    await from.sql(
      'create table p (a text, b varchar(10), n bigint, body text, url text unique, primary key (a, b, n))',
      'create index by_body on p (body, a)',
      `create table k (a text, b text, n smallint, ${many(4, 'varchar(9000)', 'w')}, foreign key (a, b, n) references p)`,
      `create table wide (${many(50, 'varchar(60)', 'c')})`,
      "insert into p values (repeat('a', 300), 'b', 1, repeat('x', 2000), repeat('u', 1000))",
      "insert into k values (repeat('a', 300), 'b', 1, repeat('w', 9000))",
      `insert into wide select ${Array(50).fill("repeat('😀', 60)")}`,
    );
    const result = await run(['k', 'p', 'wide']);
    expect(result.failure).toBeUndefined();
    expect(result.omitted).toContain('the length 9000 of the column "w0"');
    expect(result.omitted.includes('the unique index "p_url_key"')).toBe(IS_ORACLE);
    expect(await keysOf(to)).toEqual(['k>p']);
    expect(await to.sql('select length(body), length(url), length(w0) from p, k')).toEqual([
      '2000|1000|9000',
    ]);
  });
});

between([['mysql', 'postgres']], (from, to, run) => {
  test('unsigned ids count on, index names are made distinct, and a reader sees the actions', async () => {
    await from.sql(
      `create table p (id bigint unsigned auto_increment primary key, s varchar(9) collate utf8mb4_general_ci, key s (s),
        at timestamp null default current_timestamp on update current_timestamp) auto_increment = 50`,
      'create table s (p bigint unsigned, s int unsigned, key s (s), foreign key (p) references p (id) on delete cascade)',
      "insert into p (id, s) values (7, 'a')",
      'insert into s values (7, 4294967295)',
    );
    const reader = await from.account(`grant select on ${from.name}.* to $user`);
    const result = await copy(scratch, reader, to, ['p', 's']);
    expect(result.failure).toBeUndefined();
    expect(result.omitted).toEqual([
      expect.stringMatching(/^the clause ON UPDATE CURRENT_TIMESTAMP.* of the column "at"/),
      'the collation "utf8mb4_general_ci" of "s"',
    ]);
    expect(await to.sql("select indexname from pg_indexes where indexdef like '%(s)' order by 1")).toEqual([
      'p_s',
      's_s',
    ]);
    expect(await to.sql("insert into p (s) values ('b') returning id")).toEqual(['50']);
    expect(await to.sql('delete from p', 'select count(*) from s')).toEqual(['0']);
    expect((await run(['p', 's'], { mode: 'upsert', key: ['s'] })).failure).toBeUndefined();
  });
});

between([['mysql', 'mysql']], (from, to, run) => {
  test('what the catalog garbles is listed, or else copied exactly', async () => {
    await from.sql(
      "create table t (é varchar(9) default '😀', e enum('a😀', 'b😁'), constraint sad check (é <> 'x😞'))",
      "insert into t (e) values ('b😁')",
    );
    const result = await run(['t']);
    expect(result.omitted.sort()).toEqual(['the check "sad"', 'the enum of the column "e"']);
    await to.sql("insert into t (e) values ('a😀')");
    expect((await to.sql('select * from t')).sort()).toEqual(['😀|a😀', '😀|b😁']);
  });
});

between([['sqlite', 'postgres']], (from, to, run) => {
  test("SQLite's declared limits are kept only where its values keep to them", async () => {
    client(
      from,
      `create table "o?d" (s varchar(3), ok varchar(3), n smallint, "N?" int, u text collate nocase, at text default current_timestamp);
      insert into "o?d" values ('longer', 'abc', 70000, 1, 'a', null)`,
    );
    const result = await run(['o?d']);
    expect(result.omitted).toEqual([
      'the length 3 of the column "s"',
      'the narrow type of the column "n"',
      'the collation "nocase" of "u"',
    ]);
    const types = `select format_type(atttypid, atttypmod) from pg_attribute where attrelid = '"o?d"'::regclass and attnum > 0`;
    expect(await to.sql(types)).toEqual([
      'text',
      'character varying(3)',
      'bigint',
      'integer',
      'text',
      'text',
    ]);
    expect(await to.sql('select s, n from "o?d"')).toEqual(['longer|70000']);
    expect((await to.sql('insert into "o?d" default values returning at'))[0]).toMatch(
      /^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d$/,
    );

    client(from, `update "o?d" set "N?" = 'text'`);
    expect((await run(['o?d'], { prefix: 'x' })).raised.code).toBe('CONVERSION_FAILED');
  });
});

describeOn(...ALL)('files to %s', (dialect) => {
  const to = useDatabase(dialect, scratch);

  test('declared columns become constraints', async () => {
    const result = await copy(scratch, undefined, to, {
      orders: {
        source: csv('Order Id,buyer,note\n1,a,\n'),
        rules: defineTable({
          order_id: { type: 'integer', primaryKey: true },
          buyer: { type: 'string', nullable: false, foreignKey: 'people.name' },
          note: { type: 'string', nullable: false, severity: 'warning' },
        }),
      },
      people: {
        source: csv('name\na\nA\n'),
        rules: defineTable({ name: { type: 'string', unique: true } }),
        processors: [new RenameColumns({ name: 'login' })],
      },
    });
    expect([result.failure, result.omitted]).toEqual([undefined, []]);
    for (const refused of [
      "people values ('a')",
      "orders values (2, 'b', '')",
      "orders values (2, null, '')",
      "orders values (1, 'a', '')",
    ])
      await expect(to.sql(`insert into ${refused}`)).rejects.toMatchObject(BROKEN_RULE);
    await to.sql("insert into orders values (2, 'A', null)");
  });
});
