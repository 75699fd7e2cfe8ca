import { PROBLEMS_COLUMN } from '@rowmill/columns/internal';
import type { Context } from '@rowmill/core';
import { checkOptions } from '@rowmill/core/advanced';
import { type ReaderSettings, xlsxReaderOptions } from '../options.js';
import { topRows } from './sheet-rows.js';
import type { Workbook } from './workbook.js';

/**
 * Returns the settings to read a workbook with. A mended one has its table at the top of its first sheet, so only the
 * settings about its values still hold.
 */
export async function settingsFor(
  workbook: Workbook,
  settings: ReaderSettings,
  context: Context,
): Promise<ReaderSettings> {
  const top = (await topRows(workbook, workbook.sheets[0], 0, 1, context)).at(0);
  if (!top?.cells.some(([, { text }]) => text === PROBLEMS_COLUMN)) return settings;
  const { nullValues, infer, decimalMark, dateOrder, trim } = settings;
  return checkOptions(xlsxReaderOptions, {
    nullValues,
    infer,
    decimalMark,
    dateOrder,
    trim,
    sheet: 1,
    skipRows: top.line - 1,
  });
}
