import { type Data, DataType, Int64, Timestamp, Utf8 } from 'apache-arrow';
import { toText } from '@rowmill/columns';
import { byteValuesOf, validityOf } from '@rowmill/columns/internal';
import { buildBytes, convertColumn } from '@rowmill/columns/text';
import { joinBulkText } from '../bulk-text.js';
import type { RowSet, Values } from '../contract/loading.js';

/** How a server wants the values that it doesn't take as Rowmill writes them. */
export interface WireStyle {
  /** What goes before a binary value's hex digits. */
  readonly hexPrefix: string;
  /** The server takes neither `true` nor a `Z`, and its session is in UTC. */
  readonly isBare: boolean;
}

const texts = new WeakMap<Values, Data>();

/** The text of fitted values, which is made once however often their load is split. */
export function wireText(values: Values, style: WireStyle): Data {
  const text = texts.get(values) ?? format(values, style);
  texts.set(values, text);
  return text;
}

/** Each set's rows as COPY and LOAD DATA take them, made only when it is asked for. */
export function* bulkLines(sets: readonly RowSet[], style: WireStyle): Generator<Buffer> {
  for (const { columns, rows } of sets) {
    yield joinBulkText(
      columns.map((values) => wireText(values, style)),
      rows,
    );
  }
}

function format({ field, data }: Values, { hexPrefix, isBare }: WireStyle): Data {
  const { type } = field;
  const as = (other: DataType, values: Data) => toText(field.clone({ type: other }), values);
  if (isBare && DataType.isBool(type))
    return as(new Int64(), convertColumn(field, data, new Int64(), {}).data);
  if (isBare && DataType.isTimestamp(type)) return as(new Timestamp(type.unit), data);
  if (!DataType.isBinary(type)) return toText(field, data);

  const { bytes, offsets } = byteValuesOf(data);
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const isValid = validityOf(data);
  return buildBytes(new Utf8(), data.length, (row, out) => {
    out.ascii(hexPrefix + buffer.toString('hex', offsets[row], offsets[row + 1]));
    return isValid(row);
  });
}
