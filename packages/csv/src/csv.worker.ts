import type { Data } from 'apache-arrow';
import { chunksOf, fieldsOf, toText } from '@rowmill/columns';
import {
  type ColumnEvidence,
  indicesWhere,
  isBinary,
  isText,
  joinBytes,
  leavesOf,
  LoadedText,
  release,
  schemaIn,
  unpackTable,
} from '@rowmill/columns/internal';
import { ABSENT, cellText, type CellRules, type TextGrid } from '@rowmill/columns/text';
import type { Dialect } from './dialect.js';
import { inertText } from './inert-text.js';
import { type Oddities, odditiesOf } from './profile/oddities.js';
import { consumedBy, type Records, type SplitLimits } from './split/records.js';
import { type Rows, type RowShape, rowsOf } from './split/rows.js';
import { split } from './split/split.js';
import { joinRows } from './write/join-rows.js';

interface ChunkInput {
  readonly bytes: Uint8Array;
  readonly dialect: Dialect;
  readonly limits: SplitLimits;
  readonly shape: RowShape;
  readonly rules: CellRules;
  readonly mayBeDump?: boolean;
}

export type ChunkProfile = ReturnType<typeof chunkProfileOf>;

export function profileChunk({ bytes, dialect, limits, shape, rules, mayBeDump = false }: ChunkInput) {
  const records = split(bytes, dialect, limits);
  const rows = rowsOf(records, shape);
  const oddities = odditiesOf(bytes, records, dialect, rows, mayBeDump);
  return {
    consumed: consumedBy(records, bytes),
    ...chunkProfileOf(records, rows, oddities, new LoadedText(rows.grid, rules)),
  };
}

/**
 * Decodes a chunk to the types of `columns`, which is a packed schema.
 *
 * @param input.isSpeculative Whether that schema is speculative. If so, the chunk is profiled too.
 */
export function decodeChunk(input: ChunkInput & { columns: Uint8Array; isSpeculative: boolean }) {
  const { bytes, dialect, limits, shape, rules, isSpeculative, mayBeDump = false } = input;
  const schema = schemaIn(input.columns);
  const records = split(bytes, dialect, limits);
  const rows = rowsOf(records, shape);
  const { grid, lines, offsets, bad } = rows;
  const oddities = isSpeculative && odditiesOf(bytes, records, dialect, rows, mayBeDump);
  const text = new LoadedText(grid, rules);
  const known: ColumnEvidence[] = [];
  const witness = {
    placeOf: (index: number) => ({ row: index + 1, line: lines[index] }),
    take: known.push.bind(known),
  };
  const { table, failed } = text.decodePacked(schema, isSpeculative ? witness : undefined);
  const seen = oddities ? chunkProfileOf(records, rows, oddities, text, known) : undefined;
  return { consumed: consumedBy(records, bytes), table, lines, offsets, bad, failed, seen };
}

/**
 * Profiles a chunk, examining every value of the columns whose evidence isn't known yet. Its rows count from
 * 1 and its lines from 0.
 */
function chunkProfileOf(
  records: Records,
  { grid, lines, bad, isRagged, filled, fields, blank }: Rows,
  oddities: Oddities,
  text: LoadedText,
  known: readonly ColumnEvidence[] = [],
) {
  // Bad rows are left out, because they have no values but would cost a step in every column.
  const even =
    bad.length > 0 ? indicesWhere(lines.length, (index) => grid.rows[index] !== ABSENT) : undefined;
  if (even) text.select(Int32Array.from(even, (index) => grid.rows[index]));
  const placeOf = (at: number) => {
    const index = even?.[at] ?? at;
    return { row: index + 1, line: lines[index] };
  };
  const evidence = Array.from(
    { length: grid.width },
    (_, column) => known[column] ?? text.evidence(column, placeOf),
  );
  noteForcedText(evidence, records, grid, lines);
  return {
    evidence,
    oddities,
    lines,
    filledRows: filled,
    isRagged,
    skippedLines: records.count - lines.length,
    blankRows: blank,
    unquotedFields: fields - records.quotedFields,
    trimmedFields: records.trimmedFields,
  };
}

/** Adds the cells that the file marks as text to their columns' evidence. Cells in bad rows don't count. */
function noteForcedText(
  evidence: ColumnEvidence[],
  records: Records,
  grid: TextGrid,
  lines: Int32Array,
): void {
  let [record, row] = [0, 0];
  for (const span of records.forced) {
    while (records.firstSpan[record + 1] <= span) record++;
    while (lines[row] < records.line[record]) row++;
    if (grid.rows[row] === ABSENT) continue;
    const column = (span - records.firstSpan[record]) / 2;
    const { kinds } = evidence[column];
    const { count = 0, first = { row: row + 1, line: lines[row] }, sample } = kinds.forcedText ?? {};
    kinds.forcedText = { count: count + 1, first, sample: sample ?? cellText(grid, row, column, 256) ?? '' };
  }
}

export function encodeRows({
  packed,
  dialect,
  isInert,
}: {
  packed: Uint8Array;
  dialect: Dialect;
  isInert: boolean;
}): Uint8Array {
  const table = unpackTable(packed);
  const fields = fieldsOf(table.schema);
  const texts = chunksOf(table).map(({ columns }) =>
    columns.map((data, index) => {
      const text = toText(fields[index], data);
      return isInert && leavesOf(fields[index]).some(({ type }) => isText(type) || isBinary(type))
        ? inertText(text)
        : text;
    }),
  );
  const pieces = texts.map((columns) => joinRows(columns, dialect));
  const lines = pieces.length === 1 ? (pieces.pop() as Uint8Array) : joinBytes(pieces);
  release([packed, ...texts.flat().flatMap(buffersOf), ...pieces]);
  return lines;
}

function buffersOf({ values, valueOffsets }: Data): (ArrayBufferView | undefined)[] {
  return [values as ArrayBufferView, valueOffsets as ArrayBufferView | undefined];
}
