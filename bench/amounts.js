// What reading amounts as people type them costs, against the same numbers without their signs.
import { writeFileSync } from 'node:fs';
import { assertSameTable, inTurn, reportTime, ROWS, rowmill } from './measure.js';

const ROUNDS = 5;

/** Writes a file of amounts in one spelling and its pipeline, and gives the command that runs it. */
function pipeline(name, spell) {
  const lines = Array.from(
    { length: ROWS },
    (_, id) => `${id},${spell((((id * 7919) % 100_000) / 100 + 1).toFixed(2), id % 10 === 0)}\n`,
  );
  writeFileSync(`${name}.csv`, `id,amount\n${lines.join('')}`);
  const [source, sink] = ['csv', 'parquet'].map((extension) => ({
    type: 'file',
    path: `${name}.${extension}`,
  }));
  writeFileSync(
    `${name}.yaml`,
    JSON.stringify({ version: 1, source, columns: { amount: 'decimal(12,2)' }, sink }),
  );
  return rowmill('run', `${name}.yaml`);
}

export function amounts() {
  const [typed, bare] = inTurn(
    ROUNDS,
    pipeline('typed', (size, isNegative) => (isNegative ? `($${size})` : `$${size}`)),
    pipeline('bare', (size, isNegative) => (isNegative ? `-${size}` : size)),
  );
  assertSameTable("'typed.parquet'", "'bare.parquet'");
  reportTime('Amounts with a currency and brackets, against bare numbers', typed, bare, 1.5);
}
