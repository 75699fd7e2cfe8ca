import type { DateOrder, DecimalMark, Spelling } from '../text/spelling.js';
import { type ColumnEvidence, countOf, NUMBER_KINDS } from './evidence.js';
import { VALUE_KINDS } from './infer-field.js';

/** Every mark and order that some values prove. With both, or neither, nothing is settled. */
export interface Proof {
  readonly marks: ReadonlySet<DecimalMark>;
  readonly orders: ReadonlySet<DateOrder>;
}

/** What the user said. It holds whatever the values show. */
export interface GivenSpelling {
  readonly decimalMark?: DecimalMark;
  readonly dateOrder?: DateOrder;
}

/** A column of telephone numbers or IP addresses only looks like one of numbers. */
export function hasOnlyIds(evidence: ColumnEvidence): boolean {
  return evidence.kinds.likeId?.count === countOf(evidence, NUMBER_KINDS);
}

/** Only a column that is mostly numbers or mostly dates speaks for the others. */
export function proofIn(columns: readonly ColumnEvidence[]): Proof {
  const proof = { marks: new Set<DecimalMark>(), orders: new Set<DateOrder>() };
  for (const evidence of columns) {
    const { kinds } = evidence;
    const half = countOf(evidence, VALUE_KINDS) / 2;
    if (countOf(evidence, NUMBER_KINDS) > half && !kinds.code && !hasOnlyIds(evidence)) {
      if (kinds.point) proof.marks.add('.');
      if (kinds.comma) proof.marks.add(',');
    }
    if (countOf(evidence, ['slashed', 'dashed', 'dotted']) > half) {
      if (kinds.dayFirst) proof.orders.add('dmy');
      if (kinds.monthFirst) proof.orders.add('mdy');
    }
  }
  return proof;
}

/**
 * A column's own values decide. Where they don't, the nearest of `around` that shows anything does.
 * @param commaSeparates Such a file rarely has decimal commas, so one column of `1,2` doesn't make `1.234` whole.
 */
export function chooseSpelling(
  evidence: ColumnEvidence,
  given: GivenSpelling,
  around: readonly Proof[],
  commaSeparates = false,
): Spelling {
  const text = evidence.strings ?? evidence;
  const numbers =
    countOf(text, NUMBER_KINDS) > 0 ? chooseMark(text, given, around, commaSeparates) : undefined;
  // The format's own fractions have a point, whatever the text among them has.
  const mustBePoint = evidence.strings && !evidence.allWhole && numbers?.decimalMark === ',';
  const hasDates = countOf(text, ['dayFirst', 'monthFirst', 'eitherOrder']) > 0;
  return {
    decimalMark: '.',
    isSure: false,
    ...(!mustBePoint && numbers),
    dateOrder: hasDates ? (given.dateOrder ?? chooseOrder(text, around)) : undefined,
  };
}

function chooseMark(
  evidence: ColumnEvidence,
  { decimalMark }: GivenSpelling,
  around: readonly Proof[],
  commaSeparates: boolean,
): Spelling | undefined {
  const [points, commas, either] = [
    countOf(evidence, ['point']),
    countOf(evidence, ['comma']),
    countOf(evidence, ['pointOrGroups', 'commaOrGroups']),
  ];
  if (commas + either + (decimalMark === ',' ? points : 0) === 0) return undefined;
  if (decimalMark) return { decimalMark, isSure: true };
  if (points + commas > 0) return { decimalMark: commas > points ? ',' : '.', isSure: points * commas === 0 };

  const marks = around.find((proof) => proof.marks.size > 0)?.marks ?? new Set();
  if (!marks.has(',')) return { decimalMark: '.', isSure: marks.has('.') };
  // Where it isn't sure, the mark is the one under which these values fail rather than pass as fractions.
  const isSure = marks.size === 1 && !(commaSeparates && evidence.kinds.pointOrGroups);
  return { decimalMark: isSure || evidence.kinds.pointOrGroups ? ',' : '.', isSure };
}

function chooseOrder({ kinds }: ColumnEvidence, around: readonly Proof[]): DateOrder | undefined {
  if (kinds.dayFirst && kinds.monthFirst) return undefined;
  if (kinds.monthFirst) return 'mdy';
  if (kinds.dayFirst || (kinds.dotted && !kinds.slashed && !kinds.dashed)) return 'dmy';
  const [order, other] = around.find((proof) => proof.orders.size > 0)?.orders ?? [];
  return other ? undefined : order;
}
