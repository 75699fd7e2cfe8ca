import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import { beforeEach, describe, expect, test } from '@jest/globals';
import { useScratch } from '../../../test/support/scratch';

const inRepository = (file) => fileURLToPath(new URL(`../../../${file}`, import.meta.url));
const scratch = useScratch();
beforeEach(() => void scratch.write('in.csv', 'id,n\n1,1\n2,x\n3,y\n4,4\n'));

function rowmill(command, keys) {
  const ends = { source: { type: 'file', path: '../in.csv' }, sink: { type: 'file', path: '../out.csv' } };
  scratch.write('job/p.yaml', JSON.stringify({ version: 1, ...ends, ...keys }));
  const args = [inRepository('packages/cli/bin/rowmill.js'), command, 'job/p.yaml'];
  return spawnSync(process.execPath, args, { cwd: scratch.folder, encoding: 'utf8' });
}

test('check groups problems by code and column, and writes nothing', () => {
  const { status, stderr } = rowmill('check', { columns: { n: 'integer' } });
  expect([status, scratch.list()]).toEqual([4, ['in.csv', 'job']]);
  expect(stderr).toMatch(/in\.csv:3: error CONVERSION_FAILED \(row 2, column "n"\), the first of 2: /);
  expect(stderr).toContain('4 rows read, 2 good, 0 filtered, 2 rejected');
});

test('the dead letter goes beside the pipeline file, and may not be the source', () => {
  expect(rowmill('run', { columns: { n: 'integer' }, dead_letter: 'bad.jsonl' }).stderr).toContain(
    'rejected rows are in bad.jsonl',
  );
  expect([scratch.read('out.csv'), scratch.list('job')]).toEqual([
    'id,n\n1,1\n4,4\n',
    ['.bad.jsonl.readings', 'bad.jsonl', 'p.yaml'],
  ]);
  for (const path of ['../in.csv', '-']) expect(rowmill('run', { dead_letter: path }).status).toBe(3);
});

describe("users' code", () => {
  const small = 'new NumericRangeValidator({ id: [null, 2] })';
  const imported = "import { NumericRangeValidator } from '@rowmill/schema';";

  test.each([
    ['rules.ts', `${imported} export const small = (): object => ${small};`],
    ['rules.mjs', `${imported} export const small = () => ${small};`],
    ['rules/index.js', `${imported} export const small = () => ${small};`],
    [
      'rules.cjs',
      `const { NumericRangeValidator } = require('@rowmill/schema'); exports.small = () => ${small};`,
    ],
  ])('in %s imports @rowmill/schema with no node_modules', (file, code) => {
    scratch.write(`job/${file}`, code);
    expect(rowmill('run', { validators: ['rules:small'] }).stderr).toContain(
      '2 written, 0 filtered, 2 rejected',
    );
  });

  test('comes from a package, as a validator, a row function or a processor', () => {
    scratch.write(
      'node_modules/@acme/rules/index.js',
      `exports.Early = class { isValid({ id }) { return id < 4; } };
       exports.twice = ({ id }) => ({ id: 2 * id, n: 'm' });
       exports.same = () => ({ process: (batch) => batch });`,
    );
    const processors = [
      { type: 'map_rows', function: '@acme/rules:twice' },
      { type: 'module', use: '@acme/rules:same' },
    ];
    expect(rowmill('run', { validators: ['@acme/rules:Early'], processors }).status).toBe(0);
    expect(scratch.read('out.csv')).toBe('id,n\n2,m\n4,m\n6,m\n');
  });

  test.each(['rules:absent', 'rules:number', 'rules:throws', 'broken:any', 'absent:any', 'fs:readFile'])(
    '%s is exit 3, by name',
    (name) => {
      scratch.write('job/rules.js', 'export const number = 1; export const throws = () => JSON.parse("{");');
      scratch.write('job/broken.ts', 'export const any = (');
      const { status, stderr } = rowmill('validate', { validators: [name] });
      expect([status, stderr]).toEqual([3, expect.stringContaining(name)]);
    },
  );
});

test.each(['zod', 'arktype', 'made'])('a pipeline file may name a Standard Schema: %s', (name) => {
  fs.symlinkSync(inRepository('node_modules'), scratch.at('node_modules'));
  const schema =
    name === 'arktype'
      ? `import { type } from 'arktype'; const schema = type({ n: 'string.digits', '+': 'delete' });`
      : `import * as z from 'zod'; const schema = z.object({ n: z.string().regex(/\\d/) });`;
  scratch.write(
    'job/s.mjs',
    `${schema} export const map = schema, check = ${name === 'made' ? '() => ' : ''}schema;`,
  );
  const keys = { validators: ['s:check'], processors: [{ type: 'map_rows', function: 's:map' }] };
  expect(rowmill('run', keys).stderr).toMatch(/REJECTED \(row 2, column "n"/);
  expect(scratch.read('out.csv')).toBe('n\n1\n4\n');
});
