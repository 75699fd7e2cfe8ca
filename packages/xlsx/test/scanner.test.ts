import { describe, expect, test } from '@jest/globals';
import { defineTable } from '@rowmill/schema';
import { XlsxReader } from '@rowmill/xlsx';
import fc from 'fast-check';
import { byteSource, holds, readWith } from '../../../test/support/runs';
import { rowsOf } from '../dist/read/sheet-rows.js';
import { openWorkbook } from '../dist/read/workbook.js';
import { plainRows } from './plain-rows';
import { workbookOf } from './workbooks';

const limits = { recordBytes: 2 ** 26, columns: 16_384, workbookBytes: 2 ** 32 };
const context = { limits, signal: new AbortController().signal };
const joined = (piece, maxLength) => fc.array(piece, { maxLength }).map((pieces) => pieces.join(''));
const oneOf = fc.constantFrom;

const NOISE = [
  '\n  ',
  '<!-- <c> -- > -->',
  '<?pi a="?" > ?>',
  '<x:extLst a=">" b=\'"\'><x:ext/></x:extLst >',
];
const noise = oneOf('', '', '', '', ...NOISE);
const text = joined(
  oneOf(
    ...[
      'a',
      'Zürich',
      '東京',
      '😀',
      ' ',
      '\u00a0',
      '\ufeff',
      '\t',
      '\r',
      '\n',
      '\r\n',
      '>',
      '"',
      "'",
      '12',
      '_',
    ],
    ...[
      'more than sixteen plain bytes',
      '&amp;',
      '&lt;',
      '&gt;',
      '&quot;',
      '&apos;',
      '&amp;lt;',
      '&own;',
      '& ',
    ],
    ...[
      '&#13;',
      '&#0233;',
      '&#x20aC;',
      '&#x1F600;',
      '&#xD83D;&#xDE00;',
      '&#xD83D;',
      '&#xDE00;',
      '&#x110000;',
      '&#;',
      '&#X41;',
      '&#95;',
    ],
    ...[
      '_x000D_',
      '_x005F_',
      'x0041_',
      '_x00e9',
      '_xD83D__xDE00_',
      '_xD83D_',
      '_xDE00_',
      '\ud7a3',
      '_x00G0_',
    ],
    ...['<![CDATA[<&amp;]\r]]>', '<![CDATA[]]>', '<!-- -->'],
  ),
  5,
);
const richText = joined(
  fc.oneof(
    text.map((each) => `<x:t xml:space="preserve">${each}</x:t>`),
    text.map((each) => `<x:r><x:rPr><x:b/></x:rPr><x:t>${each}</x:t></x:r>\n`),
    text.map((each) => `<x:rPh sb="0"><x:t>${each}</x:t></x:rPh><x:t/>`),
  ),
  3,
);

const digits = (most) => fc.stringMatching(new RegExp(`^[0-9]{1,${most}}$`));
const double = fc.oneof(
  fc.tuple(fc.noBias(fc.nat()), fc.integer({ min: -18, max: 9 })).map(([n, power]) => (n / 7) * 10 ** power),
  fc.noBias(fc.integer({ min: -1e7, max: 1e7 })).map((cents) => cents / 100),
  fc.noBias(fc.nat()).map((seconds) => 30_000 + seconds / 86_400),
  fc
    .tuple(fc.integer({ min: -20, max: 60 }), oneOf(-2, -1, 0, 2))
    .map(([power, step]) => 2 ** power * (1 + step * 2 ** -53)),
);
const number = fc.oneof(
  fc.tuple(double, fc.integer({ min: 14, max: 20 })).map(([value, length]) => value.toPrecision(length)),
  double.map((value) => value.toExponential(16).toUpperCase()),
  double.map(String),
  fc.tuple(oneOf('', '-'), digits(10), digits(12)).map(([sign, whole, part]) => `${sign}${whole}.${part}`),
  digits(22),
  oneOf(
    '0',
    '-0',
    '0.0',
    '1',
    '59',
    '60',
    '60.5',
    '61',
    '0.5',
    '0.99999999999',
    '2958465',
    '2958466',
    '0.000001',
  ),
  oneOf(
    '0.0000009',
    '1.',
    '.5',
    '+1',
    ' 1 ',
    '-',
    '1e',
    '1e5',
    '1E+400',
    '1.2.3',
    '0x10',
    'NaN',
    '',
    '&#49;',
  ),
);

const stored = (value) => value.map((each) => `<x:v>${each}</x:v>`);
const typed = (type, content) => fc.record({ type, content });
const cell = fc.record({
  value: fc.oneof(
    { weight: 5, arbitrary: typed(oneOf(undefined, 'n', 'other'), stored(number)) },
    typed(oneOf('s'), stored(oneOf('0', '1', '2', ' 1', '2.0', ''))),
    typed(
      oneOf('inlineStr'),
      richText.map((each) => `<x:is>${each}</x:is>`),
    ),
    typed(
      oneOf('inlineStr'),
      richText.map((each) => `<x:v>old</x:v><x:is>${each}</x:is>`),
    ),
    typed(oneOf('str', 'inlineStr', 'e'), stored(text)),
    typed(
      oneOf('b', 'e', 'd'),
      stored(oneOf('0', '1', '01', 'true', '#N/A', '2024-02-29T10:00:00', 'PT36H')),
    ),
    typed(oneOf(undefined, 's', 'str', 'inlineStr'), oneOf('', '<x:v/>', '<x:v>0</x:v>')),
  ),
  formula: oneOf(
    '',
    '',
    '',
    '<x:f>A1&lt;2</x:f>',
    '<x:f t="shared" si="0"/>',
    `<x:f ref='A1:D9' t="array">1</x:f>`,
  ),
  style: fc.option(fc.oneof(fc.nat(9), oneOf('01', ' 2', 'x')), { nil: undefined }),
});
/** How an element is spelled. `gap` is how many rows or columns it skips, or undefined if it has no `r`. */
const spelling = fc.record({
  gap: oneOf(undefined, 0, 0, 1, 27),
  quote: oneOf('"', "'"),
  space: oneOf(' ', '\r\n\t'),
  isReversed: fc.boolean(),
  before: noise,
});

function element(name, attributes, content, { quote, space, isReversed, before }) {
  const given = Object.entries(attributes).filter(([, value]) => value !== undefined);
  const list = (isReversed ? given.reverse() : given).map(
    ([key, value]) => `${space}${key}=${quote}${value}${quote}`,
  );
  return `${before}<x:${name}${list.join('')}${content ? `>${content}</x:${name}${isReversed ? space : ''}>` : '/>'}`;
}

const letters = (column) =>
  (column < 26 ? '' : letters(Math.floor(column / 26) - 1)) + String.fromCharCode(65 + (column % 26));

const sheetXml = fc
  .array(fc.tuple(spelling, fc.array(fc.tuple(spelling, cell), { maxLength: 8 })), { maxLength: 8 })
  .map((rows) => {
    let line = 0;
    const xml = rows.map(([row, cells]) => {
      line += 1 + (row.gap ?? 0);
      let column = -1;
      const content = cells.map(([own, { value, formula, style }]) => {
        column += 1 + (own.gap ?? 0);
        const r = own.gap === undefined ? undefined : letters(column) + line;
        return element('c', { r, s: style, t: value.type, 'y:t': 'a/>' }, formula + value.content, own);
      });
      const r = row.gap === undefined ? undefined : row.gap === 1 ? `${line}.0` : line;
      return element('row', { r, spans: '1:9' }, content.join(''), row);
    });
    const outside = '<x:other><x:row><x:c><x:v>1</x:v></x:c></x:row></x:other>';
    return `\ufeff<?xml version="1.0"?>\n<!DOCTYPE a><x:worksheet>${outside}<x:sheetData>${xml.join('')}</x:sheetData>${outside}</x:worksheet>\n`;
  });

const book = fc.record({
  xml: sheetXml,
  strings: fc
    .array(richText, { minLength: 3, maxLength: 3 })
    .map((all) => all.map((each) => `<x:si>${each}</x:si>`).join('\n')),
  prefix: oneOf('', 'x:', 'long-pre.fix_0:'),
  properties: oneOf(
    '',
    '<workbookPr date1904="1"/>',
    '<fileVersion appName="Calc"/>',
    '<calcPr fullCalcOnLoad="1"/>',
  ),
  pieceBytes: oneOf(64, 67, 101, 2 ** 20),
  blockCells: oneOf(1, 7, 1000),
});

async function scanned(workbook, reading) {
  const rows = [];
  for await (const block of rowsOf(workbook, workbook.sheets[0], context, reading))
    for (let index = 0; index < block.length; index++) rows.push(block.row(index));
  return rows;
}

/** Reads a workbook in both ways. Each gives rows, or `MALFORMED_FILE`. */
async function bothWays({ xml, strings = '', prefix = '', properties, ...reading }, change = (same) => same) {
  const prefixed = (all) => all.replace(/(<\/?)x:/g, `$1${prefix}`);
  const sheet = change(prefixed(xml));
  const bytes = workbookOf(
    { Sheet1: sheet },
    { properties, strings: prefixed(strings), format: '"No. "0000' },
  );
  const workbook = await openWorkbook(byteSource(bytes), context);
  const actual = await scanned(workbook, reading).catch((error) => error.code ?? Promise.reject(error));
  try {
    return [actual, plainRows(sheet, `<sst>${prefixed(strings)}</sst>`, workbook)];
  } catch {
    return [actual, 'MALFORMED_FILE'];
  }
}

describe('the scanner', () => {
  test('reads any sheet as saxen does, wherever its pieces end', () =>
    holds(
      fc.asyncProperty(book, async (given) => {
        const [actual, expected] = await bothWays(given);
        expect(expected).toBeInstanceOf(Array);
        expect(actual).toEqual(expected);
      }),
      100,
    ));

  test('reads numbers and dates as JavaScript does', () =>
    holds(
      fc.asyncProperty(fc.array(number, { minLength: 100, maxLength: 100 }), async (numbers) => {
        const row = (value) => [0, 1, 2, 3].map((style) => `<c s="${style}"><v>${value}</v></c>`).join('');
        const rows = numbers.map((value) => `<row>${row(value)}</row>`);
        const [actual, expected] = await bothWays({ xml: `<sheetData>${rows.join('')}</sheetData>` });
        expect(actual).toHaveLength(100);
        expect(actual).toEqual(expected);
      }),
      20,
    ));

  test('refuses a sheet that is cut short, or that has lost a tag, if saxen does', () =>
    holds(
      fc.asyncProperty(book, fc.noBias(fc.nat()), fc.boolean(), async (given, place, isCut) => {
        const [actual, expected] = await bothWays(given, (xml) => {
          const tags = [...xml.matchAll(/<[^<>]*[^/]>/g)];
          const { 0: tag, index } = tags[place % tags.length];
          return isCut
            ? xml.slice(0, place % xml.length).toWellFormed()
            : xml.slice(0, index) + xml.slice(index + tag.length);
        });
        expect(actual).toEqual(expected);
      }),
      50,
    ));
});

describe('a sheet', () => {
  const sheetOf = (rows) =>
    `<worksheet><sheetData><row><c t="str"><v>a</v></c></row>${rows}</sheetData></worksheet>`;
  const read = (xml, options) =>
    readWith(new XlsxReader(), workbookOf({ Sheet1: xml }, { strings: '<si><t>x</t></si>' }), options);

  test('may have spaces around the = of an attribute', async () => {
    expect((await read(sheetOf('<row><c t = "s"><v>0</v></c></row>'))).rows).toEqual([['x']]);
  });

  test.each([
    ['an attribute without quotes', sheetOf('<row><c t=s><v>0</v></c></row>')],
    ['a cell outside any row', sheetOf('<c><v>0</v></c>')],
    ['a row in a row', sheetOf('<row><row/></row>')],
    ['a cell in a cell', sheetOf('<row><c><c/></c></row>')],
    ['a row past the last', sheetOf('<row r="1048577"/>')],
    ['a string that is not there', sheetOf('<row><c t="s"><v>1</v></c></row>')],
    ['an element without a name', sheetOf('< row/>')],
    ['bytes that are not UTF-8', Buffer.from(sheetOf('<row><c t="str"><v>é</v></c></row>'), 'latin1')],
    ['no XML', 'a,b'],
  ])('is refused for %s', async (_, xml) => {
    expect((await read(xml)).result.raised).toMatchObject({ code: 'MALFORMED_FILE' });
  });

  test('may have a cell that is longer than a piece, and a piece that is all cells', async () => {
    const long = 'é&'.repeat(400_000);
    const empty = `<row>${'<c/>'.repeat(150_000)}</row>`;
    const xml = sheetOf(
      `<row><c t="str"><v>${long.replaceAll('&', '&amp;')}</v></c></row>${empty}<row><c t="s"><v>0</v></c></row>`,
    );
    expect((await read(xml)).rows).toEqual([[long], [null], ['x']]);
  });

  test('has its rows limited by their characters', async () => {
    const xml = sheetOf(`<row>${'<c t="str"><v>éééééééééé</v></c>'.repeat(100)}</row>`);
    const outcome = async (recordBytes) => (await read(xml, { limits: { recordBytes } })).result.raised;
    expect(await outcome(1000)).toBeUndefined();
    expect(await outcome(999)).toMatchObject({ code: 'LIMIT_EXCEEDED', line: 2 });
  });

  // The first block ends a few hundred rows before the sheet does.
  test.each([0, 1000])(
    'of two blocks keeps its gaps and its places, above a footer of %i rows',
    async (skipFooter) => {
      const values = Array.from({ length: 39_900 }, (_, at) => (at % 3 === 1 ? null : at));
      const bytes = workbookOf([['n'], ...values.map((value) => [value])]);
      const got = await readWith(new XlsxReader({ skipFooter }), bytes);
      expect(got.rows.join()).toBe(values.slice(0, values.length - 1.5 * skipFooter).join());

      const rules = defineTable({ n: { type: 'integer', max: 39_898 - 1.5 * skipFooter } });
      const { messages } = await readWith(new XlsxReader({ skipFooter }), bytes, { rules });
      const row = 39_900 - 1.5 * skipFooter;
      expect(messages).toContainEqual(expect.objectContaining({ cell: `Sheet1!A${row + 1}`, row }));
    },
  );
});
