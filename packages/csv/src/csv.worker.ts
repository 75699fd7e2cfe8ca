import type { Data } from 'apache-arrow';
import {
  ABSENT,
  chunksOf,
  decodeGrid,
  fieldsOf,
  gatherEvidence,
  indicesWhere,
  isBinary,
  isText,
  joinBytes,
  leavesOf,
  type CellRules,
  packTable,
  release,
  tableOf,
  toText,
  unpackTable,
} from '@rowmill/columns';
import type { Dialect } from './dialect.js';
import { consumedBy, type SplitLimits } from './split/records.js';
import { type RowShape, rowsOf } from './split/rows.js';
import { split } from './split/split.js';
import { inertText } from './write/inert-text.js';
import { joinRows } from './write/join-rows.js';

interface ChunkInput {
  readonly bytes: Uint8Array;
  readonly dialect: Dialect;
  readonly limits: SplitLimits;
  readonly shape: RowShape;
  readonly rules: CellRules;
}

/** Looks at every value of a chunk. Its rows count from 1 and its lines from 0. */
export function surveyChunk({ bytes, dialect, limits, shape, rules }: ChunkInput) {
  const records = split(bytes, dialect, limits);
  const { grid, lines, ragged, filled, fields } = rowsOf(records, shape);
  // A ragged row has nothing to look at, but would cost a step in every column.
  const even =
    ragged.length > 0 ? indicesWhere(lines.length, (index) => grid.rows[index] !== ABSENT) : undefined;
  const rows = even ? Int32Array.from(even, (index) => grid.rows[index]) : grid.rows;
  const placeOf = (at: number) => {
    const index = even?.[at] ?? at;
    return { row: index + 1, line: lines[index] };
  };
  return {
    consumed: consumedBy(records, bytes),
    evidence: gatherEvidence({ ...grid, rows }, rules, placeOf),
    rows: lines.length,
    filledRows: filled,
    isRagged: ragged.length > 0,
    skippedLines: records.count - lines.length,
    unquotedFields: fields - records.quotedFields,
    trimmedFields: records.trimmedFields,
  };
}

/** Decodes a chunk to the types of `columns`, which is a packed table with no rows. */
export function decodeChunk({
  bytes,
  dialect,
  limits,
  shape,
  rules,
  columns,
}: ChunkInput & { columns: Uint8Array }) {
  const { schema } = unpackTable(columns);
  const records = split(bytes, dialect, limits);
  const { grid, lines, ragged } = rowsOf(records, shape);
  const { columns: decoded, failed } = decodeGrid(grid, fieldsOf(schema), rules);
  const table = packTable(tableOf(schema, [{ length: lines.length, columns: decoded }]));
  release(decoded.flatMap(buffersOf));
  return { consumed: consumedBy(records, bytes), table, lines, ragged, failed };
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
  const lines = joinBytes(pieces);
  release([packed, ...texts.flat().flatMap(buffersOf), ...pieces]);
  return lines;
}

function buffersOf({ values, valueOffsets }: Data): (ArrayBufferView | undefined)[] {
  return [values as ArrayBufferView, valueOffsets as ArrayBufferView | undefined];
}
