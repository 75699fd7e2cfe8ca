// The reference for the scanner: a sheet read through saxen, with a string and an object for each cell.
import { Parser } from 'saxen';
import { unescapeCell, unescapeXml } from '../dist/package/xml.js';
import { numberCell } from '../dist/read/cell-values.js';
import { isoCell } from '../dist/read/iso-cells.js';
import { ArrayRanges } from '../dist/read/uncalculated.js';

const UNCALCULATED = { kind: 'uncalculated', text: '#UNCALCULATED' };

/** Parses XML, and gives the handler a function that takes the rich text which has been gathered. */
function parse(xml, { open = () => {}, text = () => false, close }) {
  const local = (name) => name.slice(name.indexOf(':') + 1);
  let [rich, isInText, isInGuide] = ['', false, false];
  const take = () => [unescapeCell(rich), (rich = '')][0];
  const onText = (piece) => text(piece) || (rich += isInText ? piece : '');
  new Parser()
    .on('openTag', (name, attributes) => {
      if (local(name) === 'rPh') isInGuide = true;
      isInText = local(name) === 't' && !isInGuide;
      open(local(name), attributes());
    })
    .on('closeTag', (name) => {
      if (local(name) === 'rPh') isInGuide = false;
      isInText = false;
      close(local(name), take);
    })
    .on('text', (piece) => onText(unescapeXml(piece)))
    .on('cdata', onText)
    .parse(xml);
}

function following(last, given = last + 1, most = Infinity) {
  if (Number.isInteger(given) && given > last && given <= most) return given;
  throw new Error('out of order');
}

function columnIn(reference) {
  const [letters] = /^[A-Z]*/i.exec(reference);
  return [...letters].reduce((column, letter) => 26 * column + (letter.charCodeAt(0) & 31), 0) - 1;
}

function halved(text) {
  const escape = (unit) => `_x${unit.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`;
  return { kind: 'halved', text: text.replace(/_(?=x[\da-fA-F]{4})|\p{Surrogate}/gu, escape) };
}

/** Returns a sheet's rows, or throws if it is damaged. */
export function plainRows(sheetXml, stringsXml, { formats, dateSystem, isUncalculated }) {
  const strings = [];
  parse(stringsXml, { close: (name, take) => name === 'si' && strings.push(take()) });

  const [rows, arrays] = [[], new ArrayRanges()];
  let [isInData, isInValue, hasFormula, line, column] = [false, false, false, 0, -1];
  let cells, cell, stored;
  function valueOf(rich) {
    const { t: type, s: style = 0 } = cell;
    const awaitsValue = isUncalculated && (arrays.covers(column, line) || hasFormula);
    if (type === 'inlineStr') return { kind: 'text', text: rich || unescapeCell(stored ?? '') };
    if (type === 'str' && stored !== undefined) return { kind: 'text', text: unescapeCell(stored) };
    const value = stored?.trim();
    if (!value) return hasFormula ? UNCALCULATED : undefined;
    if (type === 'b') return { kind: 'boolean', text: String(value === '1' || value === 'true') };
    if (type === 'e') return { kind: 'error', text: value.isWellFormed() ? value : stored };
    const format = formats[Number(style)] ?? { shown: 'number' };
    if (type === 'd') return isoCell(value, format.shown, dateSystem);
    if (type !== 's')
      return awaitsValue && value === '0' ? UNCALCULATED : numberCell(value, format, dateSystem);
    if (strings[Number(value)] === undefined) throw new Error('no such string');
    return { kind: 'text', text: strings[Number(value)] };
  }

  parse(sheetXml, {
    open(name, attributes) {
      const { r, t, ref = '' } = attributes;
      if (name === 'sheetData') isInData = true;
      if (!isInData) return;
      if (name === 'row') [line, cells, column] = [following(line, r && Number(r), 1_048_576), [], -1];
      if (name === 'c')
        [cell, column, stored, hasFormula] = [
          attributes,
          following(column, r && columnIn(r)),
          undefined,
          false,
        ];
      if (name === 'v') [stored, isInValue] = ['', true];
      if (name === 'f') hasFormula = true;
      if (name === 'f' && t === 'array') arrays.add(column, ref);
    },
    text(piece) {
      if (isInValue) stored += piece;
      return isInValue;
    },
    close(name, take) {
      if (name === 'sheetData') isInData = false;
      if (!isInData) return;
      if (name === 'v') isInValue = false;
      const value = name === 'c' && valueOf(take());
      if (value) cells.push([column, value.text.isWellFormed() ? value : halved(value.text)]);
      if (name === 'row') rows.push({ line, cells: cells.some(([, { text }]) => text.trim()) ? cells : [] });
    },
  });
  return rows;
}
