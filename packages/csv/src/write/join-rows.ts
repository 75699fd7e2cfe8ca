import { stringify } from 'csv-stringify/sync';
import { cellText, type TextCells } from '@rowmill/columns';
import { type Dialect, isPlain } from '../dialect.js';

const [TAB, LF, CR, SPACE] = [0x09, 0x0a, 0x0d, 0x20];

/** Readers trim edge spaces and drop a leading byte order mark, and nothing at all is a null. */
const QUOTED_FOR_ITS_EDGES = /^$|^[ \t\ufeff]|[ \t]$/;

/** Lines of CSV from columns of one length, in a buffer of their own. */
export function joinRows(columns: readonly TextCells[], dialect: Dialect): Uint8Array {
  return (isPlain(dialect) ? joinBytewise : joinWithLibrary)(columns, dialect);
}

/** Writes any dialect, and is the plain twin that the tests hold `joinBytewise` to. */
export function joinWithLibrary(
  columns: readonly TextCells[],
  { delimiter, quote, escape }: Dialect,
): Uint8Array {
  const rows = Array.from(columns[0].rows, (_, index) => columns.map((cells) => cellText(cells, index)));
  const options = { delimiter, quote, escape, quoted_match: [QUOTED_FOR_ITS_EDGES, escape] };
  return new TextEncoder().encode(stringify(rows, options));
}

let scratch = new Uint8Array(0);

export function joinBytewise(columns: readonly TextCells[], dialect: Dialect): Uint8Array {
  const delimiter = dialect.delimiter.charCodeAt(0);
  const quote = dialect.quote.charCodeAt(0);
  const isSpecial = new Uint8Array(256);
  for (const byte of [delimiter, quote, LF, CR]) isSpecial[byte] = 1;
  const rowCount = columns[0].rows.length;
  const longest = columns.reduce((sum, cells) => sum + 2 * cells.bytes.length + 3 * rowCount, 0);
  if (scratch.length < longest) scratch = new Uint8Array(longest + (longest >> 2));
  const out = scratch;

  let to = 0;
  for (let index = 0; index < rowCount; index++) {
    for (let place = 0; place < columns.length; place++) {
      const { bytes, spans, rows, column } = columns[place];
      const start = spans[rows[index] + 2 * column];
      const end = spans[rows[index] + 2 * column + 1];
      if (end >= start) {
        let special = 0;
        for (let at = start; at < end; at++) special |= isSpecial[(out[to + at - start] = bytes[at])];
        to =
          special || needsQuotesAtEdges(bytes, start, end)
            ? writeQuoted(bytes, start, end, quote, to)
            : to + end - start;
      }
      out[to++] = delimiter;
    }
    out[to - 1] = LF;
  }
  return out.slice(0, to);
}

function needsQuotesAtEdges(bytes: Uint8Array, start: number, end: number): boolean {
  if (start === end) return true;
  const first = bytes[start];
  const last = bytes[end - 1];
  const isByteOrderMark = first === 0xef && bytes[start + 1] === 0xbb && bytes[start + 2] === 0xbf;
  return first === SPACE || first === TAB || last === SPACE || last === TAB || isByteOrderMark;
}

function writeQuoted(bytes: Uint8Array, start: number, end: number, quote: number, to: number): number {
  const out = scratch;
  out[to++] = quote;
  for (let at = start; at < end; at++) {
    if (bytes[at] === quote) out[to++] = quote;
    out[to++] = bytes[at];
  }
  out[to++] = quote;
  return to;
}
