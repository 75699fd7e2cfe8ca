import { describe, expect, test } from '@jest/globals';
import { tableFromArrays } from 'apache-arrow';
import {
  Column,
  MissingValueValidator,
  NumericRangeValidator,
  OptionalColumnGuard,
  PrimaryKeyValidator,
  RequiredColumnsValidator,
  UniqueValueValidator,
  ValidationSequence,
} from '@rowmill/schema';
import { underRules } from './runs';

describe('by themselves', () => {
  const table = tableFromArrays({ id: [1, 1, null], tag: ['a', 'b', 'a'] });
  const found = (validator) => validator.validate(table).messages.map(({ code, row }) => [code, row]);

  test('each validator checks a table', () => {
    expect(found(new RequiredColumnsValidator(['id', 'sku']))).toEqual([
      ['MISSING_REQUIRED_COLUMN', undefined],
    ]);
    expect(found(new MissingValueValidator(['id', 'tag']))).toEqual([['NULL_VALUE', 3]]);
    expect(found(new UniqueValueValidator(['tag']))).toEqual([['DUPLICATE_VALUE', 3]]);
    expect(found(new PrimaryKeyValidator(['id']))).toEqual([
      ['PK_NULL', 3],
      ['PK_DUPLICATE', 2],
    ]);
  });

  test('a sequence stops at haltOn, and passes on the columns that a guard adds', () => {
    const steps = [
      new OptionalColumnGuard([new Column('via', { type: 'string', optional: true, default: 'web' })]),
      new MissingValueValidator(['id', 'via']),
      new UniqueValueValidator(['tag']),
    ];
    expect(found(new ValidationSequence(steps)).flat()).toEqual(['NULL_VALUE', 3, 'DUPLICATE_VALUE', 3]);
    expect(found(new ValidationSequence(steps, { haltOn: 'error' })).flat()).toEqual(['NULL_VALUE', 3]);
  });

  test('a result counts every message, lists 100 of a code, and becomes a table', () => {
    const result = new UniqueValueValidator(['id']).validate(tableFromArrays({ id: new Int32Array(251) }));
    expect([result.isValid, result.countsBySeverity.error, result.toTable().numRows]).toEqual([
      false,
      250,
      100,
    ]);
  });

  test('NumericRangeValidator compares decimals exactly', async () => {
    const validator = new NumericRangeValidator({ v: [0, 1] });
    const verdicts = ['1.000', '1.0000000000000000001', 'one', null, NaN, 1n].map((v) =>
      validator.isValid({ v }),
    );
    expect(await Promise.all(verdicts)).toEqual([true, false, false, true, false, true]);
  });
});

describe('record validators', () => {
  const text = 'id,n\n1,1\n2,2\n3,x\n';
  const columns = { id: { type: 'integer', primaryKey: true }, n: 'integer' };
  class Odd {
    isValid = async ({ n }) => n % 2 === 1;
  }
  const small = { validate: ({ n }) => (n < 2 ? [] : [{ code: 'TOO_BIG', field: 'n', message: 'too big' }]) };

  test('all see each row that passed the column rules, and the log names it by its key', async () => {
    const logged = [];
    const logger = { log: (_, line) => logged.push(line) };
    const { rows, problems } = await underRules(text, columns, { validators: [new Odd(), small], logger });
    expect(rows).toEqual([[1, 1]]);
    expect(problems).toEqual(['REJECTED 3', 'TOO_BIG n 3', 'CONVERSION_FAILED n 4']);
    expect(logged).toContain('rejected id "2": Rejected by Odd; too big');
  });

  test('drop their rows under the default policy', async () => {
    const { result } = await underRules('n\n1\n2\n', {}, { validators: [new Odd()], onError: undefined });
    expect([result.status, result.rows]).toEqual([
      'success',
      { read: 2, written: 1, filtered: 0, rejected: 1 },
    ]);
  });

  test.each([
    ['throws', { validate: () => Promise.reject(new Error('no network')) }],
    ['forgets to return', { isValid: () => undefined }],
    ['returns no list', { validate: () => true }],
  ])('one that %s fails the run', async (_, validator) => {
    const { result } = await underRules(text, columns, { validators: [validator] });
    expect(result.raised.code).toBe('PROCESSOR_FAILED');
  });
});
