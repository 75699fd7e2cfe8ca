import { expect, test } from '@jest/globals';
import { Pipeline, RecordSource } from '@rowmill/engine';
import { defineTable, NumericRangeValidator } from '@rowmill/schema';

async function problemsBy(validator) {
  const source = new RecordSource([
    { id: 'x', qty: -1 },
    { id: '2', qty: 1 },
  ]);
  const rules = defineTable({ id: 'integer', qty: 'integer' }, { validators: [validator] });
  const { messages } = (await new Pipeline({ source, rules }).check()).validation;
  return messages.filter(({ severity }) => severity === 'error').map(({ row, column }) => `${row} ${column}`);
}

test('a bad type hides no problem from a validator that asks for bad rows', async () => {
  const validate = ({ qty }) => (qty < 0 ? [{ field: 'qty' }] : []);
  expect(await problemsBy({ validate, seesBadRows: true })).toEqual(['1 id', '1 qty']);
  expect(await problemsBy(new NumericRangeValidator({ qty: [0, null] }))).toEqual(['1 id', '1 qty']);
  expect(await problemsBy({ validate })).toEqual(['1 id']);
});

test('a null among the records is not taken for a row of nulls', async () => {
  const result = await new Pipeline({ source: new RecordSource([{ id: 1 }, null]) }).check();
  expect(result.validation.messages).toMatchObject([{ code: 'READ_FAILED', row: 2 }]);
});
