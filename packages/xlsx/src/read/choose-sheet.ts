import { headersOf, nearestName, sharedNames, TOP_ROWS } from '@rowmill/columns/internal';
import { quoted, type ReadContext, ReaderError } from '@rowmill/core';
import { counted } from '@rowmill/core/advanced';
import type { ReaderSettings } from '../options.js';
import { textsIn } from './other-tables.js';
import { topRows } from './sheet-rows.js';
import type { Sheet, Workbook } from './workbook.js';

/**
 * Chooses the sheet that is named, or else the only one that isn't empty, or else the only one with the
 * declared columns.
 */
export async function chooseSheet(
  workbook: Workbook,
  wanted: ReaderSettings['sheet'],
  context: ReadContext,
): Promise<Sheet> {
  if (wanted !== undefined) return namedSheet(workbook, wanted);
  const file = workbook.zip.name;
  const filled: Sheet[] = [];
  for (const sheet of workbook.sheets)
    if ((await topRows(workbook, sheet, 0, 1, context)).length > 0) filled.push(sheet);
  if (filled.length <= 1) return filled[0] ?? workbook.sheets[0];

  // Hidden sheets count only if no visible one has anything.
  const visible = filled.some(({ isHidden }) => !isHidden)
    ? filled.filter(({ isHidden }) => !isHidden)
    : filled;
  const chosen = visible.length === 1 ? visible[0] : await sheetWithDeclared(workbook, visible, context);
  if (chosen) {
    const others = filled.filter((sheet) => sheet !== chosen);
    const [why, noun] =
      visible.length === 1 ? ['', 'hidden sheet'] : [', which has the declared columns', 'other sheet'];
    const message = `read the sheet ${listed([chosen])}${why}, and skipped ${counted(others.length, noun)}: ${listed(others)}`;
    context.report({ severity: 'info', code: 'LINES_SKIPPED', file, message });
    return chosen;
  }
  context.explain?.({
    options: {},
    reasons: new Map(),
    tables: new Map(visible.map(({ name }) => [name, { sheet: name }])),
  });
  const message = `the workbook has several sheets: ${listed(visible)}. Set sheet to one of them.`;
  throw new ReaderError('AMBIGUOUS_VALUE', message, { file });
}

/**
 * Returns the only sheet that has the declared columns. No sheet is chosen if another has over half as many
 * of the names, since that one may be more of the same table without its optional columns.
 */
async function sheetWithDeclared(
  workbook: Workbook,
  sheets: readonly Sheet[],
  context: ReadContext,
): Promise<Sheet | undefined> {
  const names = headersOf(context);
  const counts: number[] = [];
  for (const sheet of names.length > 0 ? sheets : []) {
    const rows = await topRows(workbook, sheet, 0, TOP_ROWS, context);
    counts.push(Math.max(...rows.map((row) => sharedNames(textsIn(row), names))));
  }
  const [most = 0, next] = counts.toSorted((a, b) => b - a);
  return most > 0 && 2 * next <= most ? sheets[counts.indexOf(most)] : undefined;
}

export function namedSheet({ sheets, zip }: Workbook, wanted: string | number): Sheet {
  // Excel takes a sheet's name in any letter case.
  const named = sheets.find(({ name }) => name.toLowerCase() === String(wanted).toLowerCase());
  const sheet = named ?? (typeof wanted === 'number' ? sheets.at(wanted - 1) : undefined);
  if (sheet) return sheet;
  const nearest = nearestName(
    String(wanted),
    sheets.map(({ name }) => name),
  );
  const message = `there is no sheet ${quoted(String(wanted))}. The sheets are ${listed(sheets)}.${nearest ? ` Did you mean ${quoted(nearest)}?` : ''}`;
  throw new ReaderError('TABLE_NOT_FOUND', message, { file: zip.name });
}

function listed(sheets: readonly Sheet[]): string {
  return sheets.map(({ name }) => quoted(name)).join(', ');
}
