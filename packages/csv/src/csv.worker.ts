import {
  chunksOf,
  decodeCells,
  fieldsOf,
  formatCells,
  gatherEvidence,
  indicesWhere,
  joinBytes,
  type NullRules,
  packTable,
  tableOf,
  unpackTable,
} from '@rowmill/columns';
import type { Dialect } from './dialect.js';
import { consumedBy, type SplitLimits } from './split/records.js';
import { Rows, type RowShape } from './split/rows.js';
import { split } from './split/split.js';
import { joinRows } from './write/join-rows.js';

interface ChunkInput {
  readonly bytes: Uint8Array;
  readonly dialect: Dialect;
  readonly limits: SplitLimits;
  readonly shape: RowShape;
  readonly rules: NullRules;
}

/** Looks at every value of a chunk. Its rows count from 1 and its lines from 0. */
export function surveyChunk({ bytes, dialect, limits, shape, rules }: ChunkInput) {
  const records = split(bytes, dialect, limits);
  const rows = new Rows(records, shape);
  const even =
    rows.ragged.length > 0 ? indicesWhere(rows.length, (index) => !rows.isRagged(index)) : undefined;
  const cells = rows.cells(even);
  const placeOf = (at: number) => {
    const index = even?.[at] ?? at;
    return { row: index + 1, line: rows.lines[index] };
  };
  return {
    consumed: consumedBy(records, bytes),
    evidence: Array.from({ length: shape.width }, (_, column) =>
      gatherEvidence(cells(column), rules, placeOf),
    ),
    rows: rows.length,
    filledRows: rows.filled,
    isRagged: rows.ragged.length > 0,
    skippedLines: records.count - rows.length,
    unquotedFields: rows.fields - records.quotedFields,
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
  const rows = new Rows(records, shape);
  const cells = rows.cells();
  const decoded = fieldsOf(schema).map(({ name, type }, column) =>
    decodeCells(cells(column), name, type, rules),
  );
  return {
    consumed: consumedBy(records, bytes),
    table: packTable(tableOf(schema, [{ length: rows.length, columns: decoded.map(({ data }) => data) }])),
    lines: rows.lines,
    ragged: rows.ragged,
    failures: decoded.flatMap(({ failures }) => failures),
  };
}

export function encodeRows({ packed, dialect }: { packed: Uint8Array; dialect: Dialect }): Uint8Array {
  const table = unpackTable(packed);
  const fields = fieldsOf(table.schema);
  const pieces = chunksOf(table).map(({ columns }) =>
    joinRows(
      columns.map((data, index) => formatCells(fields[index], data)),
      dialect,
    ),
  );
  return pieces.length === 1 ? pieces[0] : joinBytes(pieces);
}
