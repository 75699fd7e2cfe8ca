import { expect, test } from '@jest/globals';
import { CsvReader } from '@rowmill/csv';
import { MemoryDeadLetters } from '@rowmill/engine';
import { JsonReader } from '@rowmill/json';
import { MapRows } from '@rowmill/processors';
import { defineTable } from '@rowmill/schema';
import { type } from 'arktype';
import * as v from 'valibot';
import * as z from 'zod';
import { readWith } from '../../../test/support/runs';

const read = (text, options) =>
  readWith(new CsvReader(), text, { deadLetter: new MemoryDeadLetters(), ...options });
const checked = (...validators) => ({
  rules: defineTable({ id: 'integer', mail: 'string' }, { validators }),
});
const said = ({ messages }) =>
  messages
    .filter(({ severity }) => severity === 'error')
    .map(({ row, column, code }) => `${row} ${column} ${code}`);

test.each([
  ['zod', z.object({ id: z.number(), mail: z.email() })],
  ['async zod', z.object({ mail: z.string().refine(async (mail) => mail.includes('@')) })],
  ['valibot', v.object({ id: v.number(), mail: v.pipe(v.string(), v.email()) })],
  ['arktype', type({ id: 'number', mail: 'string.email' })],
])("the issues of %s land on their columns, beside the columns' own", async (_, schema) => {
  const run = await read('id,Mail\n1,a@b.co\n2,nobody\nx,nobody\n', checked(schema));
  expect(run.rows).toEqual([[1, 'a@b.co']]);
  expect(said(run)).toEqual(['2 mail REJECTED', '3 id CONVERSION_FAILED', '3 mail REJECTED']);
  expect(run.messages.find(({ row }) => row === 2)).toMatchObject({ header: 'Mail', value: 'nobody' });
});

test('an issue names the rest of its path, and one about the row has no column', async () => {
  const schema = z
    .object({ tags: z.array(z.string().min(2)) })
    .refine(({ tags }) => tags.length > 0, 'No tags');
  const text = '[{"tags":["ab"]},{"tags":["ab","c"]},{"tags":[]}]';
  const { messages } = await readWith(new JsonReader(), text, {
    rules: defineTable({}, { validators: [schema] }),
  });
  expect(messages.map(({ column, problem }) => [column, problem])).toEqual([
    ['tags', expect.stringMatching(/^1: Too small/)],
    [undefined, 'No tags'],
  ]);
});

test('a value that an issue quotes is still omitted', async () => {
  const deadLetter = new MemoryDeadLetters({ omit: ['mail'] });
  const rules = checked(v.object({ mail: v.pipe(v.string(), v.email()) }));
  const run = await read('id,mail\n1,a@b.co\n2,hidden\n', { ...rules, deadLetter });
  expect(said(run)).toEqual(['2 mail REJECTED']);
  expect(JSON.stringify([run.result, deadLetter.letters])).not.toContain('hidden');
});

const split = z
  .object({ id: z.number(), mail: z.email() })
  .transform(({ id, mail }) => ({ host: mail.split('@')[1], id: id * 2 }));

test.each([1, 100])("in MapRows a schema's output is the new row, in batches of %d", async (batchSize) => {
  const processors = [new MapRows(split, { host: 'string' })];
  const run = await read('id,mail,other\n1,nobody,x\n2,a@b.co,y\n', { processors, batchSize });
  expect([run.columns, run.rows, said(run)]).toEqual([
    ['host string', 'id integer'],
    [['b.co', 4]],
    ['1 mail REJECTED'],
  ]);
});

test('a table with no rows still reaches the sink through a schema', async () => {
  const run = await read('id,mail\n', { processors: [new MapRows(type({ id: 'number' }))] });
  expect([run.result.status, run.columns.length]).toEqual(['success', 2]);
});

test.each([
  [split, 'adds "host"'],
  [z.object({ id: z.coerce.string() }), 'changes the type of "id"'],
])('a new or converted column needs its type', async (schema, words) => {
  const { result } = await read('id,mail\n1,a@b.co\n', { processors: [new MapRows(schema)] });
  expect(result.raised.message).toContain(words);
});
