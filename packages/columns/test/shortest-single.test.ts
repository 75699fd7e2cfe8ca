import { expect, test } from '@jest/globals';
import { shortestSingle } from '@rowmill/columns/internal';
import fc from 'fast-check';

function bySpelling(value) {
  for (let digits = 6; ; digits++) {
    const candidate = Number(value.toPrecision(digits));
    if (Math.fround(candidate) === value) return candidate;
  }
}

test('a 32-bit float is shortened as spelling it would', () => {
  const sample = (arbitrary) => fc.sample(arbitrary, { seed: 1, numRuns: 20_000 });
  const powers = Array.from({ length: 30 }, (_, at) => 10 ** (at - 15));
  const singles = [
    ...sample(fc.float({ noNaN: true, noDefaultInfinity: true })),
    ...sample(fc.integer()).flatMap((whole, at) => [whole * powers[at % 16], (whole >> 8) / 2 ** (at % 24)]),
    ...powers.flatMap((power) => [power * (1 - 2 ** -23), power, power * (1 + 2 ** -23)]),
  ].map(Math.fround);
  expect(singles.filter((value) => value !== 0 && shortestSingle(value) !== bySpelling(value))).toEqual([]);
});
