import { type Data, type DataType, type Field, Utf8 } from 'apache-arrow';
import { cellsOf } from '../arrow/dictionaries.js';
import { compact } from '../kernels/take.js';
import type { ByteWriter } from './byte-writer.js';
import { jsonFormatter, textFormatter } from './format-json.js';
import { scalarText } from './format-scalars.js';
import { buildBytes } from './text-columns.js';

/**
 * A column as a `Utf8` column that starts at bit 0: ISO 8601 dates and times, the shortest exact floats,
 * binary as base64 and nested values as JSON.
 */
export function toText(field: Field<DataType>, data: Data): Data {
  if (!data.dictionary && !field.type.children) return scalarText(field, data);
  const present = (valueField: Field<DataType>, values: Data) => {
    const format = textFormatter(valueField, values);
    return (index: number, out: ByteWriter) => {
      format(index, out);
      return true;
    };
  };
  // A slice of a list still has all the items of what it was cut from, and they would all be formatted.
  return buildBytes(
    new Utf8(),
    data.length,
    cellsOf(field, compact(data), present, () => false),
  );
}

/** A column as a `Utf8` column of JSON values, in which a null is the text `null`. */
export function toJsonText(field: Field<DataType>, data: Data): Data {
  const format = jsonFormatter(field, compact(data));
  return buildBytes(new Utf8(), data.length, (index, out) => {
    format(index, out);
    return true;
  });
}
