import { type Data, DataType } from 'apache-arrow';
import { toText } from '@rowmill/columns';
import { alignedBits, byteValuesOf, nullBitmapOf } from '@rowmill/columns/internal';
import type { RowSet, Values } from '../contract/loading.js';
import { kernel } from '../kernel.js';

/** In the order of `Form` in ../../assembly/binary-rows.ts. */
const FORMS = [
  'bytes',
  'jsonb',
  'numeric',
  'uuid',
  'bool',
  'int2',
  'int4',
  'int8',
  'float4',
  'float8',
  'date',
  'time',
  'timestamp',
] as const;

/** How a column's values are written in a binary COPY. */
export type BinaryForm = (typeof FORMS)[number];

/** The forms that can't hold every value of their Arrow type just as its text would. */
const PARTIAL: readonly BinaryForm[] = ['numeric', 'uuid', 'float4', 'date', 'time', 'timestamp'];
/** The signature, and then no flags and no extension. */
const HEADER = Buffer.from('PGCOPY\n\xff\r\n\0\0\0\0\0\0\0\0\0', 'latin1');
const TRAILER = Buffer.from([0xff, 0xff]);
/** The most that a field takes beyond its column's own bytes, which is a numeric's length, counts and padding. */
const MOST_FIELD_BYTES = 16;

/**
 * Whether the binary form of these rows means just what their text would. It doesn't for a year outside 1 to 9999, for
 * a numeric or a UUID that is not spelled plainly, or for a `real` that would be rounded twice.
 */
export function areExactInBinary(sets: readonly RowSet[], forms: readonly BinaryForm[]): boolean {
  return sets.every(({ columns, rows }) =>
    forms.every((form, index) => {
      // The text of a decimal is always plain.
      if (!PARTIAL.includes(form) || DataType.isDecimal(columns[index].data.type)) return true;
      kernel.reset();
      const column = kernel.put(Uint32Array.from(putColumn(columns[index], form).words));
      return kernel.call.areExactInBinary(column, kernel.put(rows), rows.length) !== 0;
    }),
  );
}

/** All the data of a binary COPY, with each set's rows made only when they are asked for. */
export function* binaryRows(sets: readonly RowSet[], forms: readonly BinaryForm[]): Generator<Buffer> {
  yield HEADER;
  for (const { columns, rows } of sets) {
    kernel.reset();
    const placed = columns.map((values, index) => putColumn(values, forms[index]));
    const address = kernel.put(Uint32Array.from(placed.flatMap(({ words }) => words)));
    const chosen = kernel.put(rows);
    const ownBytes = placed.reduce((sum, { bytes }) => sum + bytes, 0);
    const out = kernel.reserve(ownBytes + rows.length * (2 + MOST_FIELD_BYTES * columns.length));
    const end = kernel.call.writeBinaryRows(address, columns.length, chosen, rows.length, out);
    yield Buffer.from(kernel.bytes(out, (end >>> 0) - out));
  }
  yield TRAILER;
}

/** Copies a column to the kernel. Gives the four words that describe it there, and the size of its values. */
function putColumn({ field, data: given }: Values, form: BinaryForm): { words: number[]; bytes: number } {
  const data: Data = form === 'numeric' ? toText(field, given) : given;
  const nulls = nullBitmapOf(data);
  const placed = (values: Uint8Array, first = 0, offsets = 0) => ({
    words: [FORMS.indexOf(form), kernel.put(values) - first, offsets, nulls ? kernel.put(nulls) : 0],
    bytes: values.length,
  });
  if (form === 'bool') return placed(alignedBits(data.values as Uint8Array, data));
  if (DataType.isUtf8(data.type) || DataType.isBinary(data.type)) {
    const { bytes, offsets } = byteValuesOf(data);
    const own = offsets.subarray(0, data.length + 1);
    return placed(bytes.subarray(own[0], own[data.length]), own[0], kernel.put(own));
  }
  const { buffer, byteOffset } = data.values as Uint8Array;
  return placed(new Uint8Array(buffer, byteOffset, data.length * (form === 'date' ? 4 : 8)));
}
