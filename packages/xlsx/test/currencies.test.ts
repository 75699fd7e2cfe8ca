// A stored number has its currency only in its cell's format.
import { expect, test } from '@jest/globals';
import { MemorySink, Pipeline } from '@rowmill/engine';
import { StreamSource } from '@rowmill/files';
import { defineTable } from '@rowmill/schema';
import { XlsxReader } from '@rowmill/xlsx';
import { EUROS, FORMATTED, workbookOf } from './workbooks';

async function read(cells, format, type) {
  const sink = new MemorySink();
  const source = new StreamSource(
    workbookOf([['price'], ...cells.map((cell) => [cell])], { format }),
    new XlsxReader(),
  );
  const result = await new Pipeline({ source, sink, rules: type && defineTable({ price: type }) }).run();
  const said = result.validation.messages.filter(({ severity }) => severity !== 'info');
  return {
    prices: result.isSuccess ? sink.toRecords().map(({ price }) => price) : undefined,
    said: said.map(({ severity, code, cell }) => `${severity} ${code} ${cell}`),
  };
}

test.each([
  '"$"#,##0.00',
  '\\$0.00',
  '[$£-809]#,##0.00',
  '[$CHF] 0.00',
  '0.00 "USD"',
  '0.00\\ \\k\\r',
  '_($* #,##0.00_)',
])('euros beside the format %s fail a declared number', async (format) => {
  expect(await read([EUROS(1.5), 3, FORMATTED(2)], format, 'float')).toEqual({
    said: ['critical AMBIGUOUS_VALUE Sheet1!A4'],
  });
});

test.each(['#,##0.00 "€"', '[$€-40C]0.00', '[$-409]0.00', '0.00_$', '[Red]0.00 "net"', '0.00E+00'])(
  'the format %s shows no other currency than euros',
  async (format) => {
    expect(await read([EUROS(1.5), FORMATTED(2), '€3'], format, 'float')).toEqual({
      prices: [1.5, 2, 3],
      said: [],
    });
  },
);

test("a format's currency is held to that of the column's text", async () => {
  expect((await read(['$2', EUROS(1.5)], 'General', 'float')).said).toEqual([
    'critical AMBIGUOUS_VALUE Sheet1!A3',
  ]);
});

test('a column that is not declared keeps its numbers, with a warning', async () => {
  expect(await read([EUROS(1.5), FORMATTED(2)], '"$"0.00')).toEqual({
    prices: [1.5, 2],
    said: ['warning AMBIGUOUS_VALUE Sheet1!A3'],
  });
});

test('typed money such as €2.500 is not taken for a fraction until something shows that it is one', async () => {
  expect((await read(['€2.500', '€1.234'], 'General', 'float')).said).toEqual([
    'critical AMBIGUOUS_VALUE Sheet1!A2',
  ]);
  expect((await read(['€2.500', '€1.25'], 'General', 'float')).prices).toEqual([2.5, 1.25]);
});
