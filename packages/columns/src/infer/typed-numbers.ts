// People type numbers with a currency, a percent sign or brackets. Those are text until their column is declared.
import { type Finding, quoted } from '@rowmill/core';
import type { DeclaredColumn } from '@rowmill/core/advanced';
import { type Amounts, unitOf } from '../text/amounts.js';
import type { NamedEvidence } from './choose-spelling.js';
import { type ColumnEvidence, countOf, NUMBER_KINDS, together, TYPED_KINDS } from './evidence.js';
import { VALUE_KINDS } from './infer-field.js';

/** Returns a declared column's evidence with its amounts counted as numbers, so that they settle its decimal mark. */
export function withAmountsAsNumbers(evidence: ColumnEvidence): ColumnEvidence {
  if (evidence.strings) return { ...evidence, strings: withAmountsAsNumbers(evidence.strings) };
  const kinds = { ...evidence.kinds };
  for (const [at, kind] of NUMBER_KINDS.entries())
    if (kinds[TYPED_KINDS[at]]) kinds[kind] = together([kinds[kind], kinds[TYPED_KINDS[at]]]);
  return { ...evidence, kinds };
}

/** Returns the amounts that a declared column takes, or undefined if it has only bare numbers. The first currency is its own. */
export function amountsFor(
  { isPercent, round }: DeclaredColumn,
  files: readonly NamedEvidence[],
): Amounts | undefined {
  const texts = files.map(({ evidence }) => evidence.strings ?? evidence);
  const shown = files.find((file) => file.shownCurrency)?.shownCurrency;
  if (!isPercent && !round && !shown && texts.every((text) => countOf(text, TYPED_KINDS) === 0))
    return undefined;
  const noted = files.find((file) => file.noted?.currency)?.noted?.currency;
  const first = texts.find(({ kinds }) => kinds.currency)?.kinds.currency;
  return { currency: noted ?? (first ? unitOf(first.sample) : shown), isPercent, round };
}

/** Says how to read a column that is not declared, if most of its values are numbers and some of those are amounts. */
export function adviceOnAmounts(column: string, evidence: ColumnEvidence): Finding | undefined {
  const text = evidence.strings ?? evidence;
  const seen = together(TYPED_KINDS.map((kind) => text.kinds[kind]));
  if (!seen || 2 * (seen.count + countOf(text, NUMBER_KINDS)) <= countOf(text, VALUE_KINDS)) return undefined;
  const how = seen.sample.includes('%') ? 'decimal(9,4) with format: percent' : 'decimal(12,2)';
  const message = `${quoted(seen.sample)} and the like stay text. To read them as numbers, declare the column with a type such as ${how}.`;
  return { severity: 'info', code: 'KEPT_AS_TEXT', column, ...seen.first, message };
}
