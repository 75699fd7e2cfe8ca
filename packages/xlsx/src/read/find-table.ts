import {
  type Cells,
  findHeader,
  headersOf,
  isDistinctHeader,
  joinHeaderRows,
  TOP_ROWS,
} from '@rowmill/columns/internal';
import { type Problem, quoted, type ReadContext, ReaderError } from '@rowmill/core';
import type { ReaderSettings } from '../options.js';
import { chooseSheet } from './choose-sheet.js';
import { textsIn } from './other-tables.js';
import { cellName, topRows } from './sheet-rows.js';
import type { Sheet, Workbook } from './workbook.js';

/** Where in a workbook a table is. Checkpoints store it, so a member that is added must be optional. */
export interface TableArea {
  readonly sheet: Sheet;
  /**
   * The line on which the header starts, or the table if it has no header. The table's rows start on the line
   * after `after`.
   */
  readonly top: number;
  readonly after: number;
  /** Whether a blank row between others is a row of nulls, as it is by default in a table of one column. */
  readonly keepsGaps: boolean;
  /** Whether a blank row that the sheet lists after its last value is a row of nulls too. */
  readonly keepsLastBlanks?: boolean;
  /** The header's names, if a row that repeats them is to be rejected. */
  readonly header?: Cells;
}

export async function findTable(
  workbook: Workbook,
  settings: ReaderSettings,
  context: ReadContext,
): Promise<{ area: TableArea; header: Cells; title?: string }> {
  const { skipRows, blankRows } = settings;
  const sheet = await chooseSheet(workbook, settings.sheet, context);
  const rows = await topRows(workbook, sheet, skipRows ?? 0, TOP_ROWS, context);
  if (rows.length === 0) {
    const message = `the sheet ${quoted(sheet.name)} has no table: it has not even a header`;
    throw new ReaderError('MALFORMED_FILE', message, { file: workbook.zip.name });
  }

  const columns = rows.flatMap(({ cells }) => cells.map(([column]) => column));
  const [left, right] = [columns.reduce((a, b) => Math.min(a, b)), columns.reduce((a, b) => Math.max(a, b))];
  const texts = rows.map((row) => textsIn(row, right + 1));
  const headerRows = settings.header ? settings.headerRows : 0;
  const top = texts.map((cells, at) => ({
    cells: cells.slice(left),
    line: rows[at].line,
    followsBlank: at > 0 && rows[at].line > rows[at - 1].line + 1,
  }));
  const { index, doubt } =
    skipRows === undefined ? findHeader(top, headerRows, headersOf(context)) : { index: 0 };
  if (doubt) throw refusalOf(doubt, workbook, sheet);

  const { line } = rows[index];
  const after = headerRows === 0 ? line - 1 : rows[Math.min(index + headerRows, rows.length) - 1].line;
  const header = headerRows === 0 ? [] : joinHeaderRows(texts.slice(index, index + headerRows));
  const area = {
    sheet,
    top: line,
    after,
    keepsGaps: blankRows ? blankRows === 'keep' : left === right,
    keepsLastBlanks: blankRows === 'keep',
    header: skipRows === undefined && isDistinctHeader(header) ? header : undefined,
  };
  return { area, header, title: index > 0 ? (texts[0].find(Boolean) ?? undefined) : undefined };
}

export function refusalOf(
  { code, message, line = 1 }: Problem,
  { zip }: Workbook,
  sheet: Sheet,
): ReaderError {
  return new ReaderError(code, `${cellName(sheet.name, line)}: ${message}`, { file: zip.name, line });
}
