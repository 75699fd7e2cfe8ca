import type { Place } from '@rowmill/core';

/**
 * The kinds of number, by their marks: no mark, a mark that must be the decimal mark, or one that could also
 * separate thousands.
 */
export const NUMBER_KINDS = ['number', 'point', 'comma', 'pointOrGroups', 'commaOrGroups'] as const;
/** The same kinds, for numbers with a currency, a percent sign or brackets. */
export const TYPED_KINDS = [
  'typedNumber',
  'typedPoint',
  'typedComma',
  'typedPointOrGroups',
  'typedCommaOrGroups',
] as const;
export const DATE_SPELLINGS = [
  'iso',
  'yearFirst',
  'slashed',
  'dashed',
  'dotted',
  'dayAndName',
  'nameAndDay',
] as const;

/**
 * The kinds of cell that the kernel counts. Each cell is of exactly one kind up to `timestamptz`, and may
 * also be counted under the later ones.
 */
export const TALLIES = [
  'text',
  'empty',
  'nullWord',
  'code',
  ...NUMBER_KINDS,
  'nonFinite',
  'boolean',
  'date',
  'timestamp',
  'timestamptz',
  'likeId',
  // These count numbers such as `1,234.5`, `4.15555E+11` and `80,50-`.
  'grouped',
  'shortened',
  'lastMinus',
  // These count amounts such as `4,50 €`, and those among them that show a decimal mark.
  'amount',
  'pointAmount',
  'commaAmount',
  'currency',
  'percent',
  ...TYPED_KINDS,
  'dayFirst',
  'monthFirst',
  'eitherOrder',
  ...DATE_SPELLINGS,
] as const;

export type CellKind =
  | (typeof TALLIES)[number]
  // Only a format with types of its own has these three kinds.
  | 'time'
  | 'list'
  | 'object'
  // The file says that the cell is text, as `="00417"` does.
  | 'forcedText'
  // The number has been seen before with other places, as `345.10` after `345.1`.
  | 'respelled'
  // These kinds are added once a spelling has been chosen.
  | 'otherMark'
  | 'eitherMark'
  | 'otherDate';

/**
 * A sighting counts the cells of one kind in a column, and records the first of them so that a message can
 * quote it.
 */
export interface Sighting {
  readonly count: number;
  readonly first: Place & { readonly row: number };
  /** The start of the first cell's text. */
  readonly sample: string;
}

/**
 * Column evidence holds everything that a column's inferred type depends on. It is plain data, and
 * `addEvidence` merges that of chunks in any grouping.
 */
export interface ColumnEvidence {
  kinds: Partial<Record<CellKind, Sighting>>;
  /** Whether all the column's numbers are whole. The next four members describe its numbers too. */
  allWhole: boolean;
  fitInteger: boolean;
  fitFloat: boolean;
  wholeDigits: number;
  scale: number;
  /**
   * The fewest decimal places of any number that has a decimal mark. `paddedPlaces` is the most places of any
   * that ends in 0.
   */
  fewestPlaces: number;
  paddedPlaces: number;
  /** Whether a number such as `1.230`, whose mark may stand between thousands, ends in 0. */
  groupEndsInZero: boolean;
  /**
   * Whether any of the column's times is finer than a microsecond. `fitNanoseconds` is whether 64 bits of
   * nanoseconds hold them all.
   */
  needNanoseconds: boolean;
  fitNanoseconds: boolean;
  /**
   * The evidence of the cells that their format stores as strings. Only a declared type reads those as
   * anything but text.
   */
  strings?: ColumnEvidence;
  /**
   * The evidence of what the column's lists hold, as `members` is of its objects. Both give way to
   * `isShapeless` once there are too many keys.
   */
  items?: ColumnEvidence;
  members?: Map<string, ColumnEvidence>;
  isShapeless?: boolean;
}

/**
 * The most keys that the objects in one column may have among them. With more, the keys are taken for data,
 * and the column stays JSON text.
 */
export const MOST_NESTED_KEYS = 1000;

/** This count of places is more than any number has, so it stands for "no fraction seen". */
const NO_PLACES = 1024;

/** Returns the evidence of a column with no cells, to which `addEvidence` can add. */
export function noEvidence(): ColumnEvidence {
  return {
    kinds: {},
    allWhole: true,
    fitInteger: true,
    fitFloat: true,
    wholeDigits: 0,
    scale: 0,
    fewestPlaces: NO_PLACES,
    paddedPlaces: 0,
    groupEndsInZero: false,
    needNanoseconds: false,
    fitNanoseconds: true,
  };
}

type Move = (place: Sighting['first']) => Sighting['first'];

/**
 * Merges the evidence of later rows into `evidence`. `move` turns their places in a chunk into places in the
 * whole input.
 */
export function addEvidence(
  evidence: ColumnEvidence,
  later: ColumnEvidence,
  move: Move = (place) => place,
): void {
  addDeeply(evidence, later, move);
  if (evidence.isShapeless || partsOf(evidence) > MOST_NESTED_KEYS)
    Object.assign(evidence, { isShapeless: true, items: undefined, members: undefined });
}

function addDeeply(evidence: ColumnEvidence, later: ColumnEvidence, move: Move): void {
  for (const [kind, seen] of Object.entries(later.kinds) as [CellKind, Sighting][]) {
    const before = evidence.kinds[kind];
    evidence.kinds[kind] = before
      ? { ...before, count: before.count + seen.count }
      : { ...seen, first: move(seen.first) };
  }
  evidence.allWhole &&= later.allWhole;
  evidence.fitInteger &&= later.fitInteger;
  evidence.fitFloat &&= later.fitFloat;
  evidence.wholeDigits = Math.max(evidence.wholeDigits, later.wholeDigits);
  evidence.scale = Math.max(evidence.scale, later.scale);
  evidence.fewestPlaces = Math.min(evidence.fewestPlaces, later.fewestPlaces);
  evidence.paddedPlaces = Math.max(evidence.paddedPlaces, later.paddedPlaces);
  evidence.groupEndsInZero ||= later.groupEndsInZero;
  evidence.needNanoseconds ||= later.needNanoseconds;
  evidence.fitNanoseconds &&= later.fitNanoseconds;
  if (later.isShapeless) evidence.isShapeless = true;
  if (later.strings) addDeeply((evidence.strings ??= noEvidence()), later.strings, move);
  if (later.items) addDeeply((evidence.items ??= noEvidence()), later.items, move);
  for (const [key, seen] of later.members ?? []) {
    const member = evidence.members?.get(key) ?? noEvidence();
    (evidence.members ??= new Map()).set(key, member);
    addDeeply(member, seen, move);
  }
}

/** Counts the keys and lists that are nested inside a column, for enforcing the limit on columns. */
export function partsOf({ items, members }: ColumnEvidence): number {
  let parts = items ? 1 + partsOf(items) : 0;
  for (const member of members?.values() ?? []) parts += 1 + partsOf(member);
  return parts;
}

export function countOf({ kinds }: ColumnEvidence, wanted: readonly CellKind[]): number {
  return wanted.reduce((sum, kind) => sum + (kinds[kind]?.count ?? 0), 0);
}

/** Merges several sightings into one. Its first cell is the earliest one in the first file that has any. */
export function together(
  sightings: readonly (Sighting | undefined)[],
  files: readonly string[] = [],
): Sighting | undefined {
  const rank = ({ first }: Sighting) => files.indexOf(first.file ?? '');
  const seen = sightings
    .filter((each) => each !== undefined)
    .sort((a, b) => rank(a) - rank(b) || a.first.row - b.first.row);
  return seen[0] && { ...seen[0], count: seen.reduce((sum, { count }) => sum + count, 0) };
}
