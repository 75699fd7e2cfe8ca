import { execFile, spawnSync } from 'node:child_process';
import { BIN } from '../../../test/support/command';
import { beforeEach, describe, expect, test } from '@jest/globals';
import { describeOn, DIALECTS, useDatabase } from '../../../test/support/databases';
import { atFirst, throughRelay } from '../../../test/support/relay';
import { useScratch } from '../../../test/support/scratch';

const scratch = useScratch();
const TEXT = 'id,at\n1,2031-03-09T02:30:00.000001\n2,2031-03-30T02:30:00\n';
beforeEach(() => void scratch.write('in.csv', TEXT));

const rowmill = (args, env = {}, node = []) =>
  spawnSync(process.execPath, [...node, BIN, ...args], {
    cwd: scratch.folder,
    encoding: 'utf8',
    env: { ...process.env, TZ: 'America/New_York', ...env },
  });

describe.each(DIALECTS)('%s', (dialect) => {
  const db = useDatabase(dialect, scratch);

  test('copy takes a URL or a variable, creates the table, and upserts', () => {
    expect(rowmill(['copy', 'in.csv', db.url, '--table', 't', '--key', 'id']).status).toBe(0);
    expect(
      rowmill(['copy', 'in.csv', 'env:DB', '--table', 't', '--mode', 'upsert'], { DB: db.url }).status,
    ).toBe(0);
    expect(
      rowmill(['copy', 'env:DB', db.url, '--query', 'select * from t order by id', '--table', 'u'], {
        DB: db.url,
      }).status,
    ).toBe(0);
    expect(
      rowmill(['copy', db.url, '-', '--table', 'u', '--to-format', 'csv'], { TZ: 'Europe/Oslo' }).stdout,
    ).toBe(TEXT);
  });
});

describeOn('mysql')('%s', (dialect) => {
  const db = useDatabase(dialect, scratch);

  test('a commit of unknown outcome is not called a rollback', async () => {
    const copy = ({ url }) =>
      new Promise((resolve) => {
        const args = [
          BIN,
          'copy',
          'in.csv',
          `${url}?ssl-mode=DISABLED&get-server-public-key`,
          '--table',
          't',
        ];
        execFile(process.execPath, args, { cwd: scratch.folder }, (error, _, stderr) =>
          resolve([error?.code, stderr]),
        );
      });
    const [status, stderr] = await throughRelay(db, copy, { onSend: atFirst(/COMMIT;/, 'lose answer') });
    expect([status, await db.sql('select count(*) from t')]).toEqual([4, ['2']]);
    expect(stderr).toMatch(/COMMIT_UNKNOWN.*\n.*It is not known whether the last commit happened/);
  });
});

test("SQLAlchemy's spelling names the same file, and a source never creates one", () => {
  rowmill(['copy', 'in.csv', 'sqlite:new/shop.db', '--table', 't']);
  expect(rowmill(['copy', 'sqlite+pysqlite:///new/shop.db', 'out.csv', '--table', 't']).status).toBe(0);
  expect(rowmill(['copy', 'sqlite:shpo.db', 'out.csv', '--table', 't'])).toMatchObject({
    status: 4,
    stderr: expect.stringContaining('no such database'),
  });
  expect(scratch.list()).toEqual(['in.csv', 'new', 'out.csv']);
});

test('params fill paths and parameters, and stay values', () => {
  rowmill(['copy', 'in.csv', 'sqlite:job/shop.db', '--table', 't']);
  scratch.write(
    'job/p.yaml',
    `version: 1
params: { least: 1, name: null }
source: { type: sql, connection_url: 'sqlite:shop.db', query: 'select id, :text as s from t where id >= :least + 0', parameters: { least: '\${least}', text: 'is \${name}' } }
sink: { type: file, path: '\${name}.csv' }`,
  );
  expect(rowmill(['validate', 'job/p.yaml']).status).toBe(0);
  expect(rowmill(['run', 'job/p.yaml', '--param', 'lest=2']).stderr).toMatch(
    /Did you mean least\?\n.*--param name=VALUE/,
  );
  rowmill(['run', 'job/p.yaml', '--param', 'least=2', '--param', "name=a'; --"]);
  expect(scratch.read("job/a'; --.csv")).toBe("id,s\n2,is a'; --\n");
});

test('validate reads no variable, and run names all that are unset', () => {
  scratch.write(
    'p.yaml',
    'version: 1\nsource: { type: sql, connection_url_env: FROM_DB, table_name: t }\nsink: { type: sql, connection_url_env: TO_DB, table_name: t }\n',
  );
  expect(rowmill(['validate', 'p.yaml'], { FROM_DB: 'not a URL' }).status).toBe(0);
  expect(rowmill(['run', 'p.yaml'])).toMatchObject({
    status: 3,
    stderr: expect.stringMatching(/^p\.yaml:2:22: .*FROM_DB.*\np\.yaml:3:20: .*TO_DB/),
  });
});

test.each([
  "connection_url: 'postgres://me:hunter2@127.0.0.1/db', table_name: t",
  "connection_url: 'mysql://127.0.0.1/db?password=hunter2', table_name: t",
  "connection_url_env: 'postgres://me:hunter2@127.0.0.1/db', table_name: t",
  "connection_url: 'sqlite:a.db', query: 'select :hunter'",
  "connection_url: 'sqlite:a.db', query: \"select 1; select 'hunter2'\"",
  "connection_url: 'sqlite:a.db', table_name: t, query: 'select hunter2'",
  'table_name: t',
])('validate refuses { %s }', (keys) => {
  scratch.write(
    'p.yaml',
    `version: 1\nsource: { type: sql, ${keys} }\nsink: { type: file, path: out.csv }\n`,
  );
  const { status, stderr } = rowmill(['validate', 'p.yaml']);
  expect([status, stderr.includes('hunter2')]).toEqual([3, false]);
});

test.each(['hunter2#x', '1#hunter2', '1/hunter2', 'hunter2%'])(
  'the password %s, which breaks a URL, is refused unseen',
  (password) => {
    const { status, stdout, stderr } = rowmill([
      'copy',
      'in.csv',
      `postgres://me:${password}@127.0.0.1/db`,
      '--table',
      't',
      '--json',
    ]);
    expect([status, stderr.includes('%23'), /hunter2/.test(stdout + stderr), scratch.list()]).toEqual([
      3,
      true,
      false,
      ['in.csv'],
    ]);
  },
);

test.each([
  ['copy in.csv sqlite:a.db', 2],
  ['copy in.csv out.csv --table t', 2],
  ['copy in.csv sqlite:a.db --table t --query x', 3],
  ['copy in.csv sqlite:a.db --table t --mode merge', 3],
  ['copy in.csv sqlite:a.db --table t --mode replace --limit 1', 3],
  ['copy sqlite:a.db sqlite:./a.db --table t', 3],
])('"%s" exits %i', (line, status) => {
  expect([rowmill(line.split(' ')).status, scratch.list()]).toEqual([status, ['in.csv']]);
});

test('a driver is loaded only when it is used, and a missing one is exit 3 with its install command', () => {
  const hook = scratch.write(
    'no-drivers.cjs',
    `const Module = require('node:module');
    const load = Module._load;
    Module._load = (name, ...rest) => { if (['pg', 'mysql2'].includes(name)) throw new Error('not installed'); return load(name, ...rest); };`,
  );
  expect(rowmill(['copy', 'in.csv', 'sqlite:a.db', '--table', 't'], {}, ['-r', hook]).status).toBe(0);
  const ran = rowmill(['copy', 'in.csv', 'postgres://127.0.0.1/db', '--table', 't'], {}, ['-r', hook]);
  expect(ran).toMatchObject({ status: 3, stderr: expect.stringContaining('npm install pg') });
});
