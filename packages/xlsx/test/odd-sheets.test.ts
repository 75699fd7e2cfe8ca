// Sheets that a spreadsheet program would open, but that few would write.
import { describe, expect, test } from '@jest/globals';
import { defineTable } from '@rowmill/schema';
import { XlsxReader } from '@rowmill/xlsx';
import { readWith } from '../../../test/support/runs';
import { workbookOf } from './workbooks';

const read = (rows, run) =>
  readWith(new XlsxReader(), workbookOf(rows, { strings: '<si><t>shared</t></si>' }), run);

test.each([
  ['<c><is><t>own</t></is></c>', 'own'],
  ['<c t="str"><is><r><t>o</t></r><r><t>wn</t></r></is></c>', 'own'],
  ['<c t="s"><v>0</v><is><t>own</t></is></c>', 'shared'],
  ['<c><v>9</v><extLst><ext><y:v xmlns:y="y">77</y:v></ext></extLst></c>', 9],
])('%s keeps its value', async (cell, value) => {
  const { rows } = await read([
    ['id', 'value'],
    [1, cell],
  ]);
  expect(String(rows[0][1])).toBe(String(value));
});

test('a cell or a row that is out of order is refused with its line', async () => {
  const cells = await read([
    ['a', 'b'],
    ['<c r="B2"><v>1</v></c>', '<c r="A2"><v>2</v></c>'],
  ]);
  const rows = await read({
    Sheet1: '<worksheet><sheetData><row r="5"/><row r="3"/></sheetData></worksheet>',
  });
  const refusal = (line) => ({
    code: 'MALFORMED_FILE',
    line,
    message: expect.stringContaining('out of order'),
  });
  expect([cells.result.raised, rows.result.raised]).toMatchObject([refusal(2), refusal(3)]);
});

describe('a stray cell far to the right', () => {
  const ids = Array.from({ length: 2000 }, (_, id) => id);
  const sheet = [
    [null, 'id', 'name'],
    ...ids.map((id) => [null, id, 'x', ...(id === 7 ? ['<c r="XFD9"><v>5</v></c>'] : [])]),
  ];

  test('is refused before the empty columns are made', async () => {
    expect((await read(sheet)).result.raised).toMatchObject({
      code: 'LIMIT_EXCEEDED',
      message: expect.stringContaining(
        'to column XFD, and has 16,380 columns with no name and no value, from D on',
      ),
    });
  });

  test('is read where the rules drop the empty columns', async () => {
    const columns = {
      id: 'integer',
      column_9: { type: 'integer', optional: true },
      column_16383: { type: 'integer', optional: true },
    };
    const { rows } = await read(sheet, { rules: defineTable(columns, { extraColumns: 'drop' }) });
    expect(rows.map((row) => row.map(String))).toEqual(
      ids.map((id) => [`${id}`, 'null', id === 7 ? '5' : 'null']),
    );
  });
});
