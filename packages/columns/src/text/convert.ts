import { type Data, DataType, Field, Utf8 } from 'apache-arrow';
import { byteValuesOf, isText } from '../arrow/byte-values.js';
import { hasTag } from '../arrow/field-tags.js';
import { isNumeric, nameOfType } from '../arrow/type-names.js';
import { bitAt, validityOf } from '../arrow/validity.js';
import { amountsOf, withAmounts } from './amounts.js';
import { type CellFailure, decodeGrid, failuresIn } from './decode.js';
import { toText } from './format.js';
import { spellingOf, UNSETTLED, withSpelling } from './spelling.js';
import { buildBytes, textColumnOf, textsOf } from './text-columns.js';
import { ABSENT, type CellRules, type TextGrid } from './text-grid.js';

export interface ConvertedColumn {
  readonly data: Data;
  /** The cells that could not be converted, and are null instead. */
  readonly failures: CellFailure[];
}

/**
 * Converts a column to another type by way of its text, so that each value is converted exactly or not at
 * all.
 */
export function convertColumn(
  field: Field<DataType>,
  data: Data,
  type: DataType,
  rules: CellRules,
): ConvertedColumn {
  if (nameOfType(field.type) === nameOfType(type)) return { data, failures: [] };
  if (DataType.isUtf8(type)) return { data: toText(field, data), failures: [] };
  const text = DataType.isBool(field.type) ? asDigits(data) : toText(field, data);
  const grid = gridOfText(hasTag(field, 'shortened') ? withExponents(text) : text);
  const spelling = isText(field.type) ? spellingOf(field) : UNSETTLED;
  const fields = [withAmounts(withSpelling(new Field(field.name, type, true), spelling), amountsOf(field))];
  const { columns, failed } = decodeGrid(grid, fields, {
    ...rules,
    ...(isNumeric(field.type) && !hasTag(field, 'shortened') && { isPlain: true }),
    ...(hasTag(field, 'ownNulls') && { nullValues: [] }),
  });
  return { data: columns[0], failures: [...failuresIn(grid, fields, failed)] };
}

/**
 * Gives long numbers that have six digits and then only zeros their exponents back, so that they fail to
 * convert just as their file's text would.
 */
function withExponents(numbers: Data): Data {
  const isShortened = (text: string | null) => /^(?=\d{12})\d{1,6}0+(\.0+)?$/.test(text ?? '');
  return textColumnOf(
    textsOf(numbers).map((text) => (isShortened(text) ? Number(text).toExponential() : text)),
  );
}

function asDigits(booleans: Data): Data {
  const isValid = validityOf(booleans);
  return buildBytes(new Utf8(), booleans.length, (index, out) => {
    out.ascii(bitAt(booleans.values as Uint8Array, booleans.offset + index) ? '1' : '0');
    return isValid(index);
  });
}

function gridOfText(text: Data): TextGrid {
  const { bytes, offsets } = byteValuesOf(text);
  const isValid = validityOf(text);
  const [first] = offsets;
  const spans = new Int32Array(2 * text.length);
  const rows = new Int32Array(text.length);
  for (let row = 0; row < text.length; row++) {
    rows[row] = 2 * row;
    spans[2 * row] = offsets[row] - first;
    spans[2 * row + 1] = isValid(row) ? offsets[row + 1] - first : ABSENT;
  }
  return { bytes: bytes.subarray(first, offsets[text.length]), spans, rows, width: 1 };
}
