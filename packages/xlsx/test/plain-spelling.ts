// The plain spelling of a sheet's rows, one string for each cell, which the kernel is held to.
import { DataType } from 'apache-arrow';
import { chunksOf, textsOf, toText } from '@rowmill/columns';
import { columnLetters } from '../dist/cell-names.js';
import { escaped } from '../dist/write/xml.js';

const DAY = 86_400_000;
const EPOCH = Date.UTC(1899, 11, 30);

function exactNumber(text) {
  const digits = text.replace(/(\.\d*?)0+$/, '$1').replace(/^[-0.]+|\./g, '');
  return digits.length <= 15 ? Number(text) : undefined;
}

function finiteFloat(text) {
  const value = Number(text);
  return Number.isFinite(value) && (value === 0 || Math.abs(value) >= 2.2251e-308) ? value : undefined;
}

function partOfDay(text) {
  return /^([01]\d|2[0-3]):\d\d:\d\d(\.\d{1,3})?$/.test(text)
    ? Date.parse(`1970-01-01T${text}Z`) / DAY
    : undefined;
}

function serialOf(text) {
  if (!/^\d{4}-\d\d-\d\d(T[\d:]{8}(\.\d{1,3})?)?$/.test(text) || text < '1900-03-01') return undefined;
  return (Date.parse(text.includes('T') ? `${text}Z` : text) - EPOCH) / DAY;
}

/** Gives the number or boolean that a cell holds for a value, or undefined if it holds text. */
function typed(type, text) {
  if (DataType.isDictionary(type)) return typed(type.dictionary, text);
  if (DataType.isBool(type)) return text === 'true';
  if (DataType.isInt(type) || DataType.isDecimal(type)) return exactNumber(text);
  if (DataType.isFloat(type)) return finiteFloat(text);
  if (DataType.isDate(type) || DataType.isTimestamp(type)) return serialOf(text);
  return DataType.isTime(type) ? partOfDay(text) : undefined;
}

function restOfCell(value) {
  if (value === null) return '/>';
  if (typeof value === 'number') return `><v>${value}</v></c>`;
  if (typeof value === 'boolean') return ` t="b"><v>${Number(value)}</v></c>`;
  const space = /^ | $|[\t\n]/.test(value) ? ' xml:space="preserve"' : '';
  return ` t="inlineStr"><is><t${space}>${escaped(value)}</t></is></c>`;
}

/** Gives the XML of each row below the header. `styles` has each column's attribute, which may be empty. */
export function plainRows(table, styles) {
  const columns = table.schema.fields.map((field, at) =>
    chunksOf(table)
      .flatMap((chunk) => textsOf(toText(field, chunk.columns[at])))
      .map((text) => (text === null ? null : (typed(field.type, text) ?? text))),
  );
  return columns[0].map((_, row) => {
    const cells = columns.map((values, at) =>
      values[row] === null && !styles[at]
        ? ''
        : `<c r="${columnLetters(at)}${row + 2}"${styles[at]}${restOfCell(values[row])}`,
    );
    return `<row r="${row + 2}">${cells.join('')}</row>`;
  });
}
