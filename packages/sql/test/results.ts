import { floatText } from '@rowmill/columns/text';
import { Session } from '../dist/session.js';
import { decodeResult } from '../dist/source/result-text.js';

/** The plain way to decode a driver's rows: every cell is spelled, and read as text. */
export function decodePlainly(rows, schema) {
  const spell = (cell) =>
    typeof cell === 'number' ? floatText(cell) : typeof cell === 'bigint' ? String(cell) : cell;
  const cells = rows.flat().map((cell) => (cell === null ? null : Buffer.from(spell(cell))));
  let end = 0;
  const spans = Int32Array.from(cells.flatMap((cell) => [end, cell ? (end += cell.length) : -1]));
  const width = schema.fields.length;
  const grid = {
    bytes: Buffer.concat(cells.filter(Boolean)),
    spans,
    rows: Int32Array.from(rows, (_, row) => 2 * width * row),
    width,
  };
  return decodeResult(grid, schema, 'raw');
}

/** Yields the parts of a query's result, as a dialect reads them. */
export async function* partsOf(dialect, { knex }, sql) {
  const session = await Session.open({ knex, dialect }, 'reading');
  try {
    yield* dialect.read(session, { sql, values: [] }, {});
  } finally {
    await session.close();
  }
}

/** Lists the rows of a dialect's result, each with its exact values and then the messages of its failures. */
export function contentsOf(parts) {
  const shown = (value) =>
    ArrayBuffer.isView(value)
      ? Buffer.from(value.buffer, value.byteOffset, value.byteLength).toString('base64')
      : value;
  return parts.flatMap(({ table, failures }) => {
    const rows = Array.from({ length: table.numRows }, () => []);
    for (let column = 0; column < table.numCols; column++) {
      const vector = table.getChildAt(column);
      const [{ values }] = vector.data;
      for (const [at, row] of rows.entries())
        row.push(values instanceof BigInt64Array && vector.isValid(at) ? values[at] : shown(vector.get(at)));
    }
    for (const { index, problem } of failures) rows[index].push(problem.message);
    return rows;
  });
}
