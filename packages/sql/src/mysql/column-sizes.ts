// InnoDB limits the bytes of a key and of a row. A text in a key must be a varchar, and a longtext counts little in a row.
import { calledIndex } from '../structure/clauses.js';
import type { Index, NewColumn, NewTable, Omission } from '../structure/contract.js';
import { omittedLength } from '../structure/omissions.js';

const KEY_BYTES = 3040;
const ROW_BYTES = 65_000;
/** A row's part of a page. A varchar of up to 255 bytes is always there, and a longer one may leave a pointer. */
const PAGE_BYTES = 8000;
const POINTER_BYTES = 42;
const MOST_KEY_PARTS = 16;
const MOST_INDEXES = 63;

/** A column with its type. `unit` is the bytes of each character of a text or binary column, whose length is `size`. */
export interface SizedColumn {
  readonly column: NewColumn;
  /** Undefined for a column whose type follows from its size. */
  readonly type?: string;
  readonly unit?: number;
  readonly collation?: string;
  size: number;
}

/**
 * Sets the sizes of the columns so that the table's keys and its rows fit, and gives the indexes that can be had.
 * @param hasLongKeys Whether the server can keep a value of any length unique, as MariaDB can.
 */
export function fitSizes(
  table: NewTable,
  columns: readonly SizedColumn[],
  hasLongKeys: boolean,
  omit: (omission: Omission) => void,
): NewTable['indexes'] {
  const byName = new Map(columns.map((each) => [each.column.name, each]));
  const named = (names: readonly string[]) => names.map((name) => byName.get(name) as SizedColumn);
  const partsOf = ({ parts }: Index) => named(parts.map(({ column }) => column));
  const inKeys = new Set<SizedColumn>();
  const narrow = (key: readonly SizedColumn[]) => {
    for (const [each, size] of sharesOf(key)) each.size = size;
    for (const each of key) inKeys.add(each);
  };
  for (const key of [table.primaryKey, ...table.laterKeys]) narrow(named(key));

  const indexes = table.indexes.filter((index, at) => {
    const key = partsOf(index);
    const isTooLong =
      index.isUnique && [...sharesOf(key)].some(([{ column }, size]) => (column.longest ?? 0) > size);
    const why =
      (at >= MOST_INDEXES && 'MySQL allows a table no more indexes') ||
      (key.length > MOST_KEY_PARTS && 'it has more columns than MySQL allows') ||
      (isTooLong && !hasLongKeys && 'its values are longer than the keys that MySQL allows');
    if (why) omit({ what: calledIndex(index), why });
    else if (index.isUnique && !isTooLong) narrow(key);
    return !why;
  });

  const loose = columns.filter(
    (each) => each.unit && !each.type && !inKeys.has(each) && each.size < Infinity,
  );
  const sum = (bytesOf: (column: SizedColumn) => number) =>
    columns.reduce((all, each) => all + bytesOf(each), 0);
  for (const each of loose.toSorted((a, b) => b.size - a.size))
    if (sum(inRow) > ROW_BYTES) each.size = Infinity;
  for (const each of loose.toSorted((a, b) => inPage(b) - inPage(a)))
    if (inPage(each) > POINTER_BYTES && sum(inPage) > PAGE_BYTES) each.size = Infinity;
  for (const { column, type, size } of columns) {
    if (type || column.characters === undefined || column.characters === size) continue;
    const why =
      size < Infinity
        ? `MySQL's keys are too short for it. The column holds ${size} characters`
        : "MySQL's rows are too short for it. The column holds text of any length";
    omit(omittedLength(column.name, column.characters, why));
  }

  // An index that refuses nothing works as well on the start of a long value.
  return indexes.map((index) => {
    const key = partsOf(index);
    const shares = index.isUnique ? undefined : sharesOf(key);
    return {
      ...index,
      parts: index.parts.map((part, at) => ({ ...part, prefix: shares?.get(key[at]) ?? part.prefix })),
    };
  });
}

/** The sizes to which some of a key's columns must shrink. The short ones leave their room to the others. */
function sharesOf(key: readonly SizedColumn[]): Map<SizedColumn, number> {
  const free = key.filter(({ type }) => !type).sort((a, b) => a.size - b.size);
  const fixed = key.filter(({ type }) => type);
  let room = KEY_BYTES - fixed.reduce((sum, each) => sum + Math.min(inRow(each), KEY_BYTES / key.length), 0);
  const shares = new Map<SizedColumn, number>();
  for (const [at, each] of free.entries()) {
    const unit = each.unit ?? 1;
    const share = Math.floor(room / (free.length - at) / unit);
    if (each.size > share) shares.set(each, share);
    room -= unit * Math.min(each.size, share);
  }
  return shares;
}

function inRow({ unit = 1, size }: SizedColumn): number {
  return size < Infinity ? unit * size + 2 : 12;
}

function inPage(column: SizedColumn): number {
  return column.size < Infinity && inRow(column) <= 257 ? inRow(column) : POINTER_BYTES;
}
