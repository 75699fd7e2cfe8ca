import { columnIndices, fieldsOf, piecesOf, textsOf, toText } from '@rowmill/columns';
import { compare, indicesWhere, type Literal, nullRows, takeData } from '@rowmill/columns/internal';
import { type Batch, type Context, quoted } from '@rowmill/core';
import { type Column, wholeMatch } from '../column.js';
import { PATTERN_LIMITS, PatternMatcher } from '../patterns/pattern-matcher.js';
import { wordsFor } from '../words.js';
import { TableValidator, type Validation } from './table-validator.js';

const LISTED_VALUES = 10;
/**
 * When `one_of` has more values than this, a lookup for each row is quicker than comparing the column with each value.
 */
const MOST_COMPARISONS = 8;

/** Checks a column's `min`, `max`, `pattern` and `one_of`. A null passes them all. */
export class ValueRulesValidator extends TableValidator {
  constructor(private readonly column: Column) {
    super();
  }

  override open(): Validation {
    const { pattern } = this.column.options;
    // A matcher keeps count of a run's time, so each run has its own.
    const matcher = pattern === undefined ? undefined : new PatternMatcher(wholeMatch(pattern));
    return { process: (batch, context) => this.#check(batch, context, matcher) };
  }

  #check(batch: Batch, context: Context, matcher?: PatternMatcher): Batch {
    const { name, options } = this.column;
    const { min, max, pattern, oneOf, severity } = options;
    const { table } = batch;
    const [index] = columnIndices(batch.schema, [name]);
    const field = fieldsOf(batch.schema)[index];
    const texts = () =>
      [...piecesOf(table, [index])].flatMap(({ columns }) => textsOf(toText(field, columns[0])));

    const demand = (
      code: string,
      what: string,
      words: [problem: string, hint?: string],
      passes: Uint8Array,
    ) => {
      for (const row of nullRows(table, index)) passes[row] = 1;
      if (!passes.includes(0)) return;
      for (const { first, length, columns } of piecesOf(table, [index])) {
        const bad = indicesWhere(length, (row) => passes[first + row] === 0);
        for (const [at, text] of textsOf(toText(field, takeData(columns[0], bad))).entries()) {
          context.reject(batch, first + bad[at], {
            severity,
            code,
            column: name,
            message: `${quoted(text ?? '')} ${what}`,
            value: text ?? undefined,
            ...wordsFor(this.column, ...words),
          });
        }
      }
    };
    if (min !== undefined)
      demand(
        'OUT_OF_RANGE',
        `is not at least ${min}`,
        [`This must be at least ${min}`, `Enter ${min} or above.`],
        compare(table, index, '>=', min),
      );
    if (max !== undefined)
      demand(
        'OUT_OF_RANGE',
        `is not at most ${max}`,
        [`This must be at most ${max}`, `Enter ${max} or below.`],
        compare(table, index, '<=', max),
      );
    if (pattern !== undefined && matcher)
      demand(
        'PATTERN_MISMATCH',
        `doesn't match ${quoted(pattern)}`,
        ['This is not written as the column requires', 'Check it for typing mistakes.'],
        this.#match(matcher, texts(), batch, context),
      );
    if (oneOf) {
      const listed = oneOf.slice(0, LISTED_VALUES).join(', ') + (oneOf.length > LISTED_VALUES ? ', …' : '');
      const allowed = new Set<Literal | null>(oneOf);
      const isLookedUp = oneOf.length > MOST_COMPARISONS && options.type === 'string';
      const passes = isLookedUp
        ? Uint8Array.from(texts(), (text) => Number(allowed.has(text)))
        : oneOf.map((value) => compare(table, index, '==', value)).reduce(either);
      demand(
        'NOT_ALLOWED',
        `is not one of ${listed}`,
        ['This is not among the allowed values', `Enter one of: ${listed}`],
        passes,
      );
    }
    return batch;
  }

  #match(
    matcher: PatternMatcher,
    texts: readonly (string | null)[],
    batch: Batch,
    context: Context,
  ): Uint8Array {
    const { name: column, options } = this.column;
    const { pattern = '' } = options;
    return matcher.test(texts, (index, isLast) => {
      const what = isLast
        ? `slow values have used up the ${PATTERN_LIMITS.run / 1000} seconds that a run allows for ${quoted(pattern)}`
        : `${quoted(texts[index] ?? '')} could not be checked against ${quoted(pattern)} within ${PATTERN_LIMITS.value / 1000} second`;
      return context.reject(batch, index, {
        severity: isLast ? 'critical' : options.severity,
        code: 'PATTERN_TIMEOUT',
        column,
        message: `${what}. Simplify the pattern: one without lookarounds, backreferences or counts over 1,000 needs no time limit.`,
      });
    });
  }
}

function either(passes: Uint8Array, others: Uint8Array): Uint8Array {
  for (let row = 0; row < passes.length; row++) passes[row] |= others[row];
  return passes;
}
