import { CsvReader } from '@rowmill/csv';
import { defineTable } from '@rowmill/schema';
import { readWith } from '../../../test/support/runs';

/** Reads CSV text under some rules, going on past bad rows. */
export async function underRules(text, columns, { extraColumns, validators, ...options } = {}) {
  const rules = defineTable(columns, { extraColumns, validators });
  const run = await readWith(new CsvReader(), text, { rules, onError: 'log_and_continue', ...options });
  const problems = run.messages.filter(({ severity }) => severity !== 'info');
  return Object.assign(run, {
    problems: problems.map(({ code, column, line }) => [code, column, line].filter(Boolean).join(' ')),
  });
}
