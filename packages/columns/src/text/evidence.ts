import type { Place } from '@rowmill/core';
import { type NullRules, type TextCells, textAt } from './cells.js';
import { MomentText } from './moment-text.js';
import { NumberText } from './number-text.js';
import { BOOLEAN_WORDS, declaredNulls, meaning, NON_FINITE_WORDS, NULL_WORDS, Words } from './words.js';

const CELL_KINDS = [
  'text',
  'empty',
  'nullWord',
  'code',
  'whole',
  'fraction',
  'nonFinite',
  'boolean',
  'date',
  'timestamp',
  'timestamptz',
] as const;
export type CellKind = (typeof CELL_KINDS)[number];
const [TEXT, EMPTY, NULL_WORD, CODE, WHOLE, FRACTION, NON_FINITE, BOOLEAN, DATE, TIMESTAMP, TIMESTAMPTZ] =
  CELL_KINDS.keys();

/** The cells of one kind in a column. */
export interface Sighting {
  readonly count: number;
  readonly first: Place & { readonly row: number };
  /** The start of the first one's text. */
  readonly sample: string;
}

/** All that a column's type depends on. It is plain data, and merges across chunks in any grouping. */
export interface ColumnEvidence {
  kinds: Partial<Record<CellKind, Sighting>>;
  /** Of its numbers: */
  fitInteger: boolean;
  fitFloat: boolean;
  wholeDigits: number;
  scale: number;
  /** Of its dates and times: */
  needNanoseconds: boolean;
  fitNanoseconds: boolean;
}

export function noEvidence(): ColumnEvidence {
  return {
    kinds: {},
    fitInteger: true,
    fitFloat: true,
    wholeDigits: 0,
    scale: 0,
    needNanoseconds: false,
    fitNanoseconds: true,
  };
}

const SAMPLE_BYTES = 256;
const DIGITS_IN_INT64 = 19;

const WORD_KINDS = new Words(
  [
    ...meaning(NULL_WORDS, NULL_WORD),
    ...meaning(Object.keys(BOOLEAN_WORDS), BOOLEAN),
    ...meaning(Object.keys(NON_FINITE_WORDS), NON_FINITE),
  ],
  'any',
);

const number = new NumberText();
const moment = new MomentText();

/** Looks at every cell. `placeOf` is asked about the first of each kind. */
export function gatherEvidence(
  { bytes, spans, rows, column }: TextCells,
  rules: NullRules,
  placeOf: (index: number) => Sighting['first'],
): ColumnEvidence {
  const evidence = noEvidence();
  const nulls = declaredNulls(rules);
  const counts = new Int32Array(CELL_KINDS.length);
  const firsts = new Int32Array(CELL_KINDS.length);
  for (let index = 0; index < rows.length; index++) {
    const at = rows[index] + 2 * column;
    const start = spans[at];
    const end = spans[at + 1];
    if (end < start || nulls?.find(bytes, start, end)) continue;
    let kind = end === start ? EMPTY : kindOf(bytes, start, end, evidence);
    if (kind === NULL_WORD && nulls) kind = TEXT;
    if (counts[kind]++ === 0) firsts[kind] = index;
  }

  for (const [kind, name] of CELL_KINDS.entries()) {
    if (counts[kind] === 0) continue;
    const at = rows[firsts[kind]] + 2 * column;
    const sample = textAt(bytes, spans[at], Math.min(spans[at + 1], spans[at] + SAMPLE_BYTES));
    evidence.kinds[name] = { count: counts[kind], first: placeOf(firsts[kind]), sample };
  }
  return evidence;
}

function kindOf(bytes: Uint8Array, start: number, end: number, evidence: ColumnEvidence): number {
  if (bytes[start] <= 0x39) {
    if (moment.read(bytes, start, end)) return noteMoment(evidence);
    if (number.read(bytes, start, end)) return noteNumber(evidence);
  }
  return WORD_KINDS.find(bytes, start, end) ?? TEXT;
}

function noteMoment(evidence: ColumnEvidence): number {
  evidence.needNanoseconds ||= moment.nanoseconds % 1000 !== 0;
  evidence.fitNanoseconds &&= moment.fitsNanoseconds();
  if (!moment.hasTime) return DATE;
  return moment.hasOffset ? TIMESTAMPTZ : TIMESTAMP;
}

function noteNumber(evidence: ColumnEvidence): number {
  if (number.looksLikeCode) return CODE;
  const { wholeDigits, scale, isWhole } = number;
  if (wholeDigits > evidence.wholeDigits) evidence.wholeDigits = wholeDigits;
  if (scale > evidence.scale) evidence.scale = scale;
  evidence.fitFloat &&= number.survivesFloat();
  evidence.fitInteger &&= isWhole && (wholeDigits < DIGITS_IN_INT64 || fitsInt64(number.toExact().digits));
  return isWhole ? WHOLE : FRACTION;
}

export function fitsInt64(value: bigint): boolean {
  return BigInt.asIntN(64, value) === value;
}

/** Adds what later rows showed. `move` turns their places into places in the whole input. */
export function addEvidence(
  evidence: ColumnEvidence,
  later: ColumnEvidence,
  move: (place: Sighting['first']) => Sighting['first'],
): void {
  for (const [kind, seen] of Object.entries(later.kinds) as [CellKind, Sighting][]) {
    const before = evidence.kinds[kind];
    evidence.kinds[kind] = before
      ? { ...before, count: before.count + seen.count }
      : { ...seen, first: move(seen.first) };
  }
  evidence.fitInteger &&= later.fitInteger;
  evidence.fitFloat &&= later.fitFloat;
  evidence.wholeDigits = Math.max(evidence.wholeDigits, later.wholeDigits);
  evidence.scale = Math.max(evidence.scale, later.scale);
  evidence.needNanoseconds ||= later.needNanoseconds;
  evidence.fitNanoseconds &&= later.fitNanoseconds;
}
