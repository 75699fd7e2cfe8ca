import { expect, test } from '@jest/globals';
import { commandIn } from '../../../test/support/command';
import { useScratch } from '../../../test/support/scratch';

const scratch = useScratch();
const rowmill = commandIn(scratch, () => ({ FOLDER: 'private-inbox' }));
const logOf = ({ stderr }) =>
  stderr
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
const pipeline = (keys) =>
  scratch.write(
    'p.yaml',
    JSON.stringify({
      version: 1,
      name: 'job',
      source: { type: 'file', path: '${env:FOLDER}/*.csv', only_new: true },
      sink: { type: 'file', path: 'out/', mode: 'append', format: { type: 'csv' } },
      ...keys,
    }),
  );

test('a killed run is remembered, and whatever it wrote is logged as JSON', () => {
  scratch.write(
    'own.mjs',
    "export const f = (row) => { console.error('two\\nlines'); return row.n === 2 ? process.kill(process.pid, 'SIGKILL') : row; };",
  );
  pipeline({ processors: [{ type: 'map_rows', function: './own.mjs:f' }] });
  scratch.write('private-inbox/a.csv', 'n\n1\n');
  expect(logOf(rowmill('run', 'p.yaml', '--log-format', 'json'))).toMatchObject([
    { level: 'warning', message: 'two\nlines', time: expect.stringMatching(/^\d{4}-.*Z$/) },
    { level: 'info', rows: { written: 1 } },
  ]);
  scratch.write('private-inbox/b.csv', 'n\n2\n');
  rowmill('run', 'p.yaml');
  expect(rowmill('state', 'p.yaml').stdout).toMatch(/last run {2}killed[^]*run +killed\n.*success/);
});

test('a mistake in the arguments is logged as JSON', () => {
  expect(logOf(rowmill('version', '--nonsense', '--log-format=json'))).toMatchObject([{ level: 'critical' }]);
});

test('a replayed row keeps a path that has a variable, which is shown and stored nowhere else', () => {
  const added = { type: 'add_columns', columns: { f: { from: 'file' }, l: { from: 'line' } } };
  pipeline({ columns: { n: 'integer' }, dead_letter: { path: 'bad.jsonl' }, processors: [added] });
  scratch.write('private-inbox/a.csv', 'n\n1\noops\n');
  expect(rowmill('run', 'p.yaml', '--json').stdout).not.toContain('private-inbox');
  scratch.write('bad.jsonl', scratch.read('bad.jsonl').replace('"n":"oops"', '"n":"2"'));
  rowmill('replay', 'p.yaml');
  const parts = scratch.list('out').filter((name) => name.endsWith('.csv'));
  expect(parts.map((name) => scratch.read(`out/${name}`)).sort()).toEqual([
    'n,f,l\n1,private-inbox/a.csv,2\n',
    'n,f,l\n2,private-inbox/a.csv,3\n',
  ]);
});

test('a refused pipeline file is a failed run on record, and is logged with its code', () => {
  const name = 'job-${env:FOLDER}';
  pipeline({ name });
  scratch.write('private-inbox/a.csv', 'n\n1\n');
  rowmill('run', 'p.yaml');
  pipeline({ name, sink: { type: 'sql', connection_url_env: 'NOT_SET', table_name: 't' } });
  const refused = rowmill('run', 'p.yaml', '--log-format', 'json');
  expect([refused.status, logOf(refused)]).toMatchObject([
    3,
    [{ code: 'CONFIG_INVALID', file: 'p.yaml', line: 1 }],
  ]);
  expect(rowmill('check', 'p.yaml').status).toBe(3);
  pipeline({ name });
  expect(JSON.parse(rowmill('state', 'p.yaml', '--json').stdout).runs).toMatchObject([
    {
      command: 'run',
      status: 'failed',
      error: { code: 'CONFIG_INVALID', message: expect.stringContaining('NOT_SET') },
    },
    { status: 'success' },
  ]);
});
