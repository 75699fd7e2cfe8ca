import {
  Bool,
  type DataType,
  DateDay,
  Decimal,
  Field,
  Float64,
  Int64,
  Timestamp,
  TimeUnit,
  Utf8,
} from 'apache-arrow';
import { counted, type Problem, quoted } from '@rowmill/core';
import { withMark } from '../arrow/field-marks.js';
import { MAX_DECIMAL_DIGITS } from '../arrow/type-names.js';
import type { NullRules } from './text-grid.js';
import type { CellKind, ColumnEvidence, Sighting } from './evidence.js';

/** Kinds of cell that one type can hold together. It has no type where none holds them all exactly. */
interface Family {
  readonly noun: string;
  readonly kinds: readonly CellKind[];
  type(evidence: ColumnEvidence): DataType | undefined;
}

const FAMILIES: readonly Family[] = [
  { noun: 'a number', kinds: ['whole', 'fraction', 'nonFinite', 'code'], type: numberType },
  { noun: 'true or false', kinds: ['boolean'], type: () => new Bool() },
  {
    noun: 'a date or a time without an offset',
    kinds: ['date', 'timestamp'],
    type: (evidence) => (evidence.kinds.timestamp ? timestampType(evidence) : new DateDay()),
  },
  {
    noun: 'a time with an offset',
    kinds: ['timestamptz'],
    type: (evidence) => timestampType(evidence, 'UTC'),
  },
];

const VALUE_KINDS: readonly CellKind[] = ['text', ...FAMILIES.flatMap((family) => family.kinds)];

export interface Inference {
  readonly field: Field<DataType>;
  /** Set when a few odd cells are all that keep the column from having a type. */
  readonly warning?: Problem;
}

/** The narrowest type that holds every value exactly, or else text. */
export function inferField(name: string, evidence: ColumnEvidence, rules: NullRules): Inference {
  const text = new Field<DataType>(name, new Utf8(), true);
  if (!hasValues(evidence, rules)) return { field: withMark(text, 'untyped') };

  const total = countOf(evidence, VALUE_KINDS);
  const family = FAMILIES.find(({ kinds }) => 2 * countOf(evidence, kinds) > total);
  const type = family?.type(evidence);
  if (!family || !type) return { field: text };
  const odd = total - countOf(evidence, family.kinds);
  if (odd === 0) return { field: new Field(name, type, true) };

  const oddKinds = VALUE_KINDS.filter((kind) => !family.kinds.includes(kind));
  const [{ first, sample }] = sightings(evidence, oddKinds).sort((a, b) => a.first.row - b.first.row);
  const message =
    `${quoted(sample)} is not ${family.noun}, unlike ${counted(total - odd, 'other value')}, so the column ` +
    'stays text. If it means "no value", list it in null_values.';
  return { field: text, warning: { code: 'MIXED_TYPES', column: name, ...first, message } };
}

/** Whether any cell would be other than null as text. */
export function hasValues(evidence: ColumnEvidence, { emptyIsNull }: NullRules): boolean {
  return Object.keys(evidence.kinds).some((kind) => kind !== 'empty' || !emptyIsNull);
}

function sightings(evidence: ColumnEvidence, kinds: readonly CellKind[]): Sighting[] {
  return kinds.flatMap((kind) => evidence.kinds[kind] ?? []);
}

function countOf(evidence: ColumnEvidence, kinds: readonly CellKind[]): number {
  return sightings(evidence, kinds).reduce((sum, { count }) => sum + count, 0);
}

function numberType({
  kinds,
  fitInteger,
  fitFloat,
  wholeDigits,
  scale,
}: ColumnEvidence): DataType | undefined {
  // With no digits anywhere, `Nan` may well be a name.
  if (kinds.code || !(kinds.whole || kinds.fraction)) return undefined;
  if (fitInteger && !kinds.nonFinite) return new Int64();
  const fitDecimal = !kinds.nonFinite && wholeDigits + scale <= MAX_DECIMAL_DIGITS;
  // Long ids stay exact to their last digit, even if each happens to be a float's shortest spelling.
  if (fitFloat && (kinds.fraction || !fitDecimal)) return new Float64();
  return fitDecimal ? new Decimal(scale, MAX_DECIMAL_DIGITS) : undefined;
}

function timestampType(
  { needNanoseconds, fitNanoseconds }: ColumnEvidence,
  zone?: string,
): DataType | undefined {
  if (!needNanoseconds) return new Timestamp(TimeUnit.MICROSECOND, zone);
  return fitNanoseconds ? new Timestamp(TimeUnit.NANOSECOND, zone) : undefined;
}
