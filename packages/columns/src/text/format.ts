import type { Data, DataType, Field } from 'apache-arrow';
import { cellsOf } from '../arrow/dictionaries.js';
import type { ByteWriter } from './byte-writer.js';
import { type TextCells, writeCells } from './cells.js';
import { textFormatter } from './format-json.js';

/**
 * A column as text: ISO 8601 dates and times, the shortest exact floats, binary as base64 and nested
 * values as JSON. A null is an absent cell.
 */
export function formatCells(field: Field<DataType>, data: Data): TextCells {
  const present = (valueField: Field<DataType>, values: Data) => {
    const format = textFormatter(valueField, values);
    return (index: number, out: ByteWriter) => {
      format(index, out);
      return true;
    };
  };
  return writeCells(
    data.length,
    cellsOf(field, data, present, () => false),
  );
}
