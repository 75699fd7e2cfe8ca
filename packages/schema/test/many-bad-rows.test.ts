// A batch with very many bad rows keeps them packed, and gives them up in pieces. Small batches do neither.
import { expect, test } from '@jest/globals';
import { CsvReader } from '@rowmill/csv';
import { MemoryDeadLetters, MemorySink, Pipeline } from '@rowmill/engine';
import { LocalWorkspace, StreamSource } from '@rowmill/files';
import { JsonReader } from '@rowmill/json';
import { defineTable } from '@rowmill/schema';
import { useScratch } from '../../../test/support/scratch';

const scratch = useScratch();
const ids = Array.from({ length: 6000 }, (_, id) => id);
const rowOf = (id) => ({ ID: `${id}`, Qty: id % 2 ? `x${id}` : `${id % 4}`, Size: id % 3 ? `-${id}` : '1' });
const rules = (more) =>
  defineTable({
    id: { type: 'integer', ...more },
    qty: { type: 'integer', nullable: false },
    size: { type: 'integer', min: 0 },
  });
const reasonsOf = (id) => [
  ...(id % 2 ? [`qty: "x${id}" is not an integer`] : []),
  ...(id % 3 ? [`size: "-${id}" is not at least 0`] : []),
];
const told = ({ row, record, messages }) => [
  row,
  record,
  messages.map(({ column, message }) => `${column}: ${message}`),
];
const csv = (rows) =>
  new StreamSource(
    Buffer.from(`ID,Qty,Size\n${rows.map((id) => Object.values(rowOf(id))).join('\n')}\n`),
    new CsvReader(),
  );

test.each([
  ['CSV', () => csv(ids)],
  [
    'JSON Lines',
    () =>
      new StreamSource(
        Buffer.from(ids.map((id) => `${id % 7 ? '' : '\n '}${JSON.stringify(rowOf(id))}`).join('\r\n')),
        new JsonReader(),
      ),
  ],
])('each of the many bad rows of %s has its own values and reasons', async (_, source) => {
  const deadLetter = new MemoryDeadLetters();
  await new Pipeline({ source: source(), rules: rules(), sink: new MemorySink(), deadLetter }).run();
  expect(deadLetter.letters.map(told)).toEqual(
    ids.filter((id) => id % 6).map((id) => [id + 1, rowOf(id), reasonsOf(id)]),
  );
});

test("rows that break rules and rows that lose their parents stay in order, each with its parent's reason", async () => {
  const deadLetter = new MemoryDeadLetters();
  const children = defineTable({ id: { type: 'integer', foreignKey: 'parents.id' }, qty: 'integer' });
  const tables = {
    parents: { source: csv(ids), rules: rules({ primaryKey: true }), sink: new MemorySink() },
    children: { source: csv(ids), rules: children, sink: new MemorySink() },
  };
  await new Pipeline({
    tables,
    deadLetter,
    cascade: true,
    workspace: new LocalWorkspace(scratch.folder),
  }).run();
  const lost = deadLetter.letters.filter(({ table }) => table === 'children');
  expect(
    lost.map(({ row, stage, messages }) => [row, stage, messages[0].message.split(': ').at(-1)]),
  ).toEqual(
    ids
      .filter((id) => id % 6)
      .map((id) => [id + 1, id % 2 ? 'read' : 'cascade', reasonsOf(id)[0].split(': ')[1]]),
  );
});
