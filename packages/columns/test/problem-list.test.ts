import { expect, test } from '@jest/globals';
import { ProblemList } from '@rowmill/columns/internal';
import fc from 'fast-check';

const text = fc.oneof(fc.constantFrom('', 'a', 'is', '$&', '\ud800', 'é"'), fc.string({ unit: 'binary' }));
const problem = fc
  .record(
    {
      code: fc.constantFrom('A', 'B'),
      column: fc.constantFrom('x', 'y', undefined),
      value: text,
      message: text,
      hint: fc.constantFrom('Fix it.', undefined),
      quotes: fc.array(text, { maxLength: 2 }),
    },
    { requiredKeys: ['code'], noNullPrototype: true },
  )
  .map((each) => ({ ...each, message: each.message ?? `"${each.value}" is bad` }));

test('a long list of problems gives back what an array would, on another thread too', () => {
  const problems = fc.sample(problem, { numRuns: 8000, seed: 1 });
  const list = new ProblemList();
  for (const each of problems) list.add(each);
  for (const each of [list, new ProblemList(structuredClone(list.listed))])
    expect(problems.map((_, index) => each.at(index))).toEqual(problems);
  expect(problems.map((_, index) => list.kindAt(index).column)).toEqual(problems.map(({ column }) => column));
});

test('problems that differ only in their value take little more than it', () => {
  const list = new ProblemList();
  for (let value = 100_000; value < 150_000; value++)
    list.add({
      code: 'A',
      column: 'x',
      value: `${value}`,
      message: `"${value}" is ${'far '.repeat(50)}too large`,
    });
  expect(list.listed.text.length / list.size).toBeLessThan(20);
});
