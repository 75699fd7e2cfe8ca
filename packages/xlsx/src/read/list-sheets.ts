import type { Context } from '@rowmill/core';
import type { ListedTable } from '@rowmill/core/advanced';
import { topRows } from './sheet-rows.js';
import type { Sheet, Workbook } from './workbook.js';

/** Lists sheets as tables. A sheet that is hidden or has no cells is read only by name. */
export async function listSheets(
  workbook: Workbook,
  sheets: readonly Sheet[],
  context: Context,
): Promise<ListedTable[]> {
  const tables: ListedTable[] = [];
  for (const sheet of sheets) {
    const isEmpty = (await topRows(workbook, sheet, 0, 1, context)).length === 0;
    const hidden = sheet.isHidden ? 'is a hidden sheet. To copy it, name it in full.' : undefined;
    tables.push({ name: sheet.name, options: { sheet: sheet.name }, onlyByName: isEmpty || hidden });
  }
  return tables;
}
