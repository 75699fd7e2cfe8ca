import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from '@jest/globals';
import { lines } from './support/runs';
import { useScratch } from './support/scratch';

const inRepository = (file) => fileURLToPath(new URL(`../${file}`, import.meta.url));
const scratch = useScratch();
const options = () => ({ cwd: scratch.folder, encoding: 'utf8', env: { ...process.env, NODE_PATH: '' } });

function bundle(entry, format, ...flags) {
  const outfile = scratch.at(format === 'esm' ? 'app.mjs' : 'app.cjs');
  const args = [
    '--bundle',
    '--platform=node',
    `--format=${format}`,
    `--outfile=${outfile}`,
    '--log-level=error',
  ];
  execFileSync(inRepository('node_modules/.bin/esbuild'), [entry, ...args, ...flags]);
  return outfile;
}

test.each(['esm', 'cjs'])('an application bundled as %s runs with no node_modules', (format) => {
  // It is large enough that threads would be started.
  const large = `id,note\n${lines(6000, (id) => `${id},${`Zürich ${id}`.padEnd(900, 'x')}`)}`;
  scratch.write('large-1.csv', large);
  scratch.write('japanese.csv', Buffer.from('name\n\x93\xfa\x96\x7b\n', 'latin1'));
  scratch.write('slow.csv', `code\n00\n${'0'.repeat(60)}b\n`);
  const said = execFileSync(
    process.execPath,
    [bundle(inRepository('test/fixtures/application/app.js'), format)],
    options(),
  );
  expect(JSON.parse(said)).toEqual({ unzipped: 0, slow: [['PATTERN_MISMATCH'], true], require: false });
  expect([scratch.read('out.csv') === large, scratch.read('utf8.csv')]).toEqual([true, 'name\n日本\n']);
});

test.each(['esm', 'cjs'])('a bundle in %s reaches a database through the installed knex', (format) => {
  fs.symlinkSync(inRepository('node_modules'), scratch.at('node_modules'));
  const entry = scratch.write(
    'entry.js',
    `import { Pipeline, RecordSource } from '@rowmill/engine';
    import { SqlSink, SqlSource } from '@rowmill/sql';
    import knex from 'knex';
    const db = knex({ client: 'better-sqlite3', connection: { filename: 'a.db' }, useNullAsDefault: true });
    const sink = new SqlSink(db, 't', { mode: 'append', createTable: true });
    new Pipeline({ source: new RecordSource([{ id: 7 }]), sink }).run().then(async () => {
      for await (const { id } of new Pipeline({ source: new SqlSource(db, 'select * from t') }).rows()) console.log(id);
      await db.destroy();
    });`,
  );
  expect(execFileSync(process.execPath, [bundle(entry, format, '--external:knex')], options())).toBe('7\n');
});

test('the types compile under the options of tsc --init', () => {
  fs.symlinkSync(inRepository('node_modules'), scratch.at('node_modules'));
  scratch.write('package.json', '{ "type": "module" }');
  fs.copyFileSync(inRepository('test/fixtures/application/typed.ts'), scratch.at('typed.ts'));
  const tsc = (...args) => spawnSync(inRepository('node_modules/.bin/tsc'), args, options());
  tsc('--init');
  expect(scratch.read('tsconfig.json')).toMatch(/^ *"exactOptionalPropertyTypes": true/m);
  const { stdout, status } = tsc('--noEmit', '--types', 'node');
  expect([stdout, status]).toEqual(['', 0]);
});
