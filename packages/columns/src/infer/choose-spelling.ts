import type { ColumnNote } from '../mended/row-note.js';
import { type DateOrder, type DecimalMark, type Spelling, spellingIn } from '../text/spelling.js';
import { type ColumnEvidence, countOf, NUMBER_KINDS, type Sighting, together } from './evidence.js';
import { VALUE_KINDS } from './infer-field.js';

export interface NamedEvidence {
  readonly name: string;
  readonly evidence: ColumnEvidence;
  /** In a mended file, how the column was read in the file that its rows came from. */
  readonly noted?: ColumnNote;
  /** The first currency that the format of a cell shows beside a stored number. */
  readonly shownCurrency?: string;
}

/** An example is a value that has only one reading, and so shows how other values are spelled. */
export interface Example extends Sighting {
  readonly column: string;
}

/**
 * A proof lists every decimal mark and date order that some values prove. If it has both marks or orders, or
 * neither, it settles nothing.
 */
export interface Proof {
  readonly marks: ReadonlyMap<DecimalMark, Example>;
  readonly orders: ReadonlyMap<DateOrder, Example>;
}

/** What is known of a file's spelling apart from its values. */
export interface GivenSpelling {
  /** The user's `decimal_mark` and `date_order`, which hold whatever the values show. */
  readonly decimalMark?: DecimalMark;
  readonly dateOrder?: DateOrder;
  /** The file's delimiter. A comma makes decimal commas unlikely, and a semicolon makes them likely. */
  readonly delimiter?: string;
}

/**
 * A column's spelling, with the example values that settled it. There are no examples if an option or a
 * default settled it.
 */
export interface ChosenSpelling extends Spelling {
  readonly markExample?: Example;
  readonly orderExample?: Example;
}

/**
 * Returns whether a column only looks numeric, because all its numbers are grouped like telephone numbers or
 * IP addresses.
 */
export function hasOnlyIds(evidence: ColumnEvidence): boolean {
  return evidence.kinds.likeId?.count === countOf(evidence, NUMBER_KINDS);
}

/**
 * Returns the spellings that some columns prove. Only a column that is mostly numbers, amounts or dates
 * counts as proof for the others.
 */
export function proofIn(columns: readonly NamedEvidence[]): Proof {
  const proof = { marks: new Map<DecimalMark, Example>(), orders: new Map<DateOrder, Example>() };
  for (const { name, evidence } of columns) {
    const { kinds } = evidence;
    if (kinds.forcedText) continue;
    const note = <Key>(found: Map<Key, Example>, key: Key, ...sightings: (Sighting | undefined)[]) => {
      const example = exampleIn(name, ...sightings);
      if (example && !found.has(key)) found.set(key, example);
    };
    const half = countOf(evidence, VALUE_KINDS) / 2;
    if (countOf(evidence, [...NUMBER_KINDS, 'amount']) > half && !kinds.code && !hasOnlyIds(evidence)) {
      note(proof.marks, '.', kinds.point, kinds.pointAmount);
      note(proof.marks, ',', kinds.comma, kinds.commaAmount);
    }
    if (countOf(evidence, ['slashed', 'dashed', 'dotted']) > half) {
      note(proof.orders, 'dmy', kinds.dayFirst);
      note(proof.orders, 'mdy', kinds.monthFirst);
    }
  }
  return proof;
}

function exampleIn(column: string, ...sightings: (Sighting | undefined)[]): Example | undefined {
  const seen = together(sightings);
  return seen && { ...seen, column };
}

/**
 * Chooses a column's spelling. The column's own values decide, or else the first proof in `around` that
 * proves anything.
 */
export function chooseSpelling(
  column: NamedEvidence,
  given: GivenSpelling,
  around: readonly Proof[],
  isDeclared: boolean,
): ChosenSpelling {
  const { name, evidence } = column;
  const text = evidence.strings ?? evidence;
  const numbers = countOf(text, NUMBER_KINDS) > 0 ? chooseMark(column, given, around) : undefined;
  // In a column that stays text, the fractions that the format stored as numbers are written with a point. A
  // later cast can't tell them from strings with a decimal comma.
  const isMixed = !isDeclared && evidence.strings && !evidence.allWhole && numbers?.decimalMark === ',';
  const hasDates = countOf(text, ['dayFirst', 'monthFirst', 'eitherOrder']) > 0;
  const { dateOrder, ...mark } = spellingIn(column.noted?.spelling);
  return {
    decimalMark: '.',
    isSure: false,
    ...(isMixed ? text.kinds.pointOrGroups && { decimalMark: ',' } : numbers),
    ...(hasDates && (given.dateOrder ? { dateOrder: given.dateOrder } : chooseOrder(name, text, around))),
    ...((mark.isSure || mark.decimalMark === ',') && { ...mark, markExample: undefined }),
    ...(dateOrder && { dateOrder, orderExample: undefined }),
  };
}

function chooseMark(
  { name, evidence }: NamedEvidence,
  { decimalMark, delimiter }: GivenSpelling,
  around: readonly Proof[],
): ChosenSpelling | undefined {
  const text = evidence.strings ?? evidence;
  const { point, comma, pointOrGroups, commaOrGroups } = text.kinds;
  if (!comma && !pointOrGroups && !commaOrGroups && !(point && decimalMark === ',')) return undefined;
  if (decimalMark) return { decimalMark, isSure: true };
  if (point ?? comma) {
    const isComma = (comma?.count ?? 0) > (point?.count ?? 0);
    const markExample = exampleIn(name, isComma ? comma : point);
    return { decimalMark: isComma ? ',' : '.', isSure: !(point && comma), markExample };
  }

  // A mark that is in doubt is set so that the ambiguous values fail to convert, rather than pass as
  // fractions.
  const inDoubt = { decimalMark: pointOrGroups ? ',' : '.', isSure: false } as const;
  const marks = around.find((proof) => proof.marks.size > 0)?.marks;
  if (!marks) {
    // A program that prints 12.480 with its last zero would also print 950.000. A bare `950` therefore
    // suggests that the mark separates thousands.
    const hasBareWholes = Boolean(text.kinds.number ?? evidence.kinds.number);
    // Few prices have three decimal places, so `€2.500` may well be thousands.
    const isMoney = text.kinds.currency !== undefined && pointOrGroups !== undefined;
    const mayBeThousands = delimiter === ';' || isMoney || (hasBareWholes && text.groupEndsInZero);
    return mayBeThousands ? inDoubt : undefined;
  }
  const [[mark, markExample]] = marks;
  // A comma-separated file rarely has decimal commas, so one column of `1,2` is not enough to read `1.234` as
  // a whole number.
  const isUnlikely = mark === ',' && delimiter === ',' && pointOrGroups;
  return marks.size > 1 || isUnlikely ? inDoubt : { decimalMark: mark, isSure: true, markExample };
}

function chooseOrder(
  name: string,
  { kinds }: ColumnEvidence,
  around: readonly Proof[],
): Pick<ChosenSpelling, 'dateOrder' | 'orderExample'> {
  const { dayFirst, monthFirst } = kinds;
  if (dayFirst && monthFirst) return {};
  if (dayFirst ?? monthFirst)
    return { dateOrder: dayFirst ? 'dmy' : 'mdy', orderExample: exampleIn(name, dayFirst, monthFirst) };
  if (kinds.dotted && !kinds.slashed && !kinds.dashed) return { dateOrder: 'dmy' };
  const orders = around.find((proof) => proof.orders.size > 0)?.orders;
  if (orders?.size !== 1) return {};
  const [[dateOrder, orderExample]] = orders;
  return { dateOrder, orderExample };
}
