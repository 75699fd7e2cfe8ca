import { type Data, type DataType, type Int64, makeData, type Schema } from 'apache-arrow';
import { tableOf } from '@rowmill/columns';
import { shortestSingle, WasmKernel } from '@rowmill/columns/internal';
import type { ResultPart } from '../contract/reading.js';
import { DatabaseError } from '../failures.js';
import { decodeColumns, evenRows } from '../source/result-text.js';
import { refuseInvalidText } from '../source/valid-text.js';
import { WASM } from '../wasm.generated.js';
import type { RawRows } from './raw-rows.js';
import { type ResultColumn, WIRES } from './result-columns.js';

/** No value takes more bytes once it is spelled, whatever the server has sent. */
const LONGEST_SPELLING = 48;

/** The function is explained in ../../assembly/mysql-rows.ts. */
const kernel = new WasmKernel<{ splitMysqlRows(...addressesAndCounts: number[]): number }>(WASM);

/** Decodes rows of the binary protocol. `schema` has the fields of `columns`. */
export function decodeRows(rows: RawRows, columns: readonly ResultColumn[], schema: Schema): ResultPart {
  const { count: length } = rows;
  const inGrid = columns.filter(({ isNumber }) => !isNumber);
  const spelled = inGrid.filter(({ wire }) => wire !== 'bytes');
  const validityBytes = Math.ceil(length / 8);

  kernel.reset();
  const bytes = kernel.reserve(rows.byteLength + LONGEST_SPELLING * spelled.length * length);
  rows.copyTo(kernel.bytes(bytes, rows.byteLength));
  const spans = kernel.reserve(8 * inGrid.length * length);
  const buffers = columns.map(({ isNumber }) =>
    isNumber ? [kernel.zeroed(8 * length), kernel.zeroed(validityBytes)] : [0, 0],
  );
  const layout = columns.flatMap(({ wire, detail }, at) => [WIRES.indexOf(wire), detail, ...buffers[at]]);
  const end = kernel.call.splitMysqlRows(
    bytes,
    kernel.put(rows.bounds()),
    length,
    kernel.put(Uint32Array.from(layout)),
    columns.length,
    spans,
    bytes + rows.byteLength,
  );
  if (end === 0)
    throw new DatabaseError(
      { reason: 'lost', message: "the server sent a row that doesn't match the result's columns." },
      true,
    );

  const grid = {
    bytes: kernel.bytes(bytes, (end >>> 0) - bytes),
    spans: kernel.words(spans, 2 * inGrid.length * length),
    rows: evenRows(length, inGrid.length),
    width: inGrid.length,
  };
  const { columns: fromGrid, failures } = decodeColumns(
    grid,
    inGrid.map(({ field }) => field),
    'raw',
  );
  let next = 0;
  const decoded = columns.map(({ field, wire, isNumber }, at) => {
    if (!isNumber) return refuseInvalidText(fromGrid[next++], field.name, failures);
    const { buffer } = kernel.bytes(buffers[at][0], 8 * length).slice();
    if (wire === 'single') asPrinted(new Float64Array(buffer));
    return numbersOf(field.type, buffer, kernel.bytes(buffers[at][1], validityBytes).slice());
  });
  return { table: tableOf(schema, [{ length, columns: decoded }]), failures };
}

function asPrinted(singles: Float64Array): void {
  for (let row = 0; row < singles.length; row++) singles[row] = shortestSingle(singles[row]);
}

function numbersOf(type: DataType, values: ArrayBuffer, nullBitmap: Uint8Array): Data {
  const data = new (type as Int64).ArrayType(values);
  return makeData({ type: type as Int64, length: data.length, nullBitmap, data });
}
