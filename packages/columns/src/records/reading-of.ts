import type { Schema } from 'apache-arrow';
import type { Batch } from '@rowmill/core';
import type { Reading, ReadingHints, Rules } from '@rowmill/core/advanced';

/** Says how a batch was read, when it had these columns, as a dead letter records it. */
export function readingOf({ origin }: Batch, schema: Schema, rules?: Pick<Rules, 'match'>): Reading {
  const hints = origin?.rows.originals ? origin.rows.hints : { ...origin?.rows.hints, isTyped: true };
  return { schema, hints: rules ? { ...hints, declared: declaredIn(schema, rules) } : hints };
}

/** Lists the declared name of each of a source's columns that has one. */
export function declaredIn({ fields }: Schema, rules: Pick<Rules, 'match'>): ReadingHints['declared'] {
  const matches = rules.match(fields.map(({ name }) => name));
  return matches.flatMap((match, index) =>
    match ? [[fields[index].name, match.name, match.isPercent === true] as const] : [],
  );
}
