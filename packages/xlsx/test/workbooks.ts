import { crc32, deflateRawSync } from 'node:zlib';

/** A zip of these parts. `claim` changes what its directory says of each. */
export function zipOf(parts, claim = (facts) => facts) {
  const [bodies, directory] = [[], []];
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  let offset = 0;
  for (const [name, text] of Object.entries(parts)) {
    const packed = deflateRawSync(text);
    const { crc, size } = claim({ name, crc: crc32(text), size: Buffer.byteLength(text) });
    const facts = Buffer.concat([
      Buffer.of(20, 0, 0, 0, 8, 0),
      words(0, crc, packed.length, size, name.length),
    ]);
    directory.push(
      words(0x02014b50),
      Buffer.of(20, 0),
      facts,
      Buffer.alloc(10),
      words(offset),
      Buffer.from(name),
    );
    bodies.push(Buffer.concat([words(0x04034b50), facts, Buffer.from(name), packed]));
    offset += bodies.at(-1).length;
  }
  const listing = Buffer.concat(directory);
  return Buffer.concat([
    ...bodies,
    listing,
    words(0x06054b50, 0, bodies.length * 0x10001, listing.length, offset),
    Buffer.of(0, 0),
  ]);
}

const STYLES = [
  'General',
  'dd/mm/yyyy;@',
  'yyyy-mm-dd hh:mm:ss.000',
  '[$-F400]h:mm:ss\\ AM/PM',
  '[h]:mm',
  '0.0 &quot;days&quot;;[Red]0',
];
/** A cell in the `format` that `workbookOf` is given. */
export const FORMATTED = (value) => `<c s="7"><v>${value}</v></c>`;
export const EUROS = (value) => `<c s="8"><v>${value}</v></c>`;
export const [DATE, TIMESTAMP, TIME, DURATION, DAYS] = [1, 2, 3, 4, 5].map(
  (style) => (value) => `<c s="${style}"><v>${value}</v></c>`,
);

/** A cell is a number, text, null, or its own XML. */
function cellXml(cell) {
  if (cell === null) return '<c/>';
  if (typeof cell === 'number') return `<c><v>${cell}</v></c>`;
  return cell.startsWith('<') ? cell : `<c t="inlineStr"><is><t>${cell}</t></is></c>`;
}

/** A sheet is its rows, or its own XML. */
export function workbookOf(
  sheets,
  { properties = '', strings = '', format = 'General', states = {}, claim = undefined } = {},
) {
  const entries = Object.entries(Array.isArray(sheets) ? { Sheet1: sheets } : sheets);
  const relations = (...all) =>
    `<Relationships>${all.map(([type, target], at) => `<Relationship Id="r${at}" Type="x/${type}" Target="${target}"/>`).join('')}</Relationships>`;
  return zipOf(
    {
      '_rels/.rels': relations(['officeDocument', 'xl/workbook.xml']),
      'xl/_rels/workbook.xml.rels': relations(
        ...entries.map((_, at) => ['worksheet', `/xl/${at}.xml`]),
        ['styles', 'styles.xml'],
        ['sharedStrings', 'Strings.xml'],
      ),
      'xl/workbook.xml': `<x:workbook>${properties}${entries.map(([name], at) => `<x:sheet name="${name}" state="${states[name] ?? 'visible'}" r:id="r${at}"/>`).join('')}</x:workbook>`,
      'xl/styles.xml': `<styleSheet><numFmts>${STYLES.map((code, at) => `<numFmt numFmtId="${164 + at}" formatCode="${code}"/>`).join('')}<numFmt numFmtId="201" formatCode="0.00 [$€-407]"/><numFmt numFmtId="200" formatCode="${format.replaceAll('<', '&lt;').replaceAll('"', '&quot;')}"/></numFmts>
        <cellXfs>${STYLES.map((_, at) => `<xf numFmtId="${164 + at}"/>`).join('')}<xf numFmtId="14"/><xf numFmtId="200"/><xf numFmtId="201"/></cellXfs></styleSheet>`,
      'xl/strings.xml': `<sst>${strings}</sst>`,
      ...Object.fromEntries(
        entries.map(([, rows], at) => [
          `xl/${at}.xml`,
          Array.isArray(rows)
            ? `<worksheet><sheetData>${rows.map((row) => `<row>${row.map(cellXml).join('')}</row>`).join('')}</sheetData></worksheet>`
            : rows,
        ]),
      ),
    },
    claim,
  );
}
