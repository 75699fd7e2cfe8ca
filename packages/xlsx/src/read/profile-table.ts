import {
  addEvidence,
  type ColumnEvidence,
  doubtAboutHeader,
  doubtAboutLastRow,
  hasValues,
  isNumeric,
  nameColumns,
  noEvidence,
  type TableEvidence,
  twoTables,
} from '@rowmill/columns/internal';
import { type Problem, quoted, type ReadContext } from '@rowmill/core';
import { counted, type Profile } from '@rowmill/core/advanced';
import type { ReaderSettings } from '../options.js';
import { columnsOf } from './block-columns.js';
import { blockEvidence } from './block-evidence.js';
import { placeIn } from './block-origin.js';
import { CellRemarks } from './cell-remarks.js';
import { findTable, refusalOf, type TableArea } from './find-table.js';
import { LastSheet } from './last-sheet.js';
import { OtherTableFinder, repeatsIn, textsIn } from './other-tables.js';
import type { SheetRow } from './sheet-block.js';
import { cellName } from './sheet-rows.js';
import { blocksOf } from './table-blocks.js';
import { withoutEmptyColumns } from './table-columns.js';
import type { Workbook } from './workbook.js';

export interface Layout {
  readonly area: TableArea;
  /** The index of the sheet's column where the table starts. */
  readonly left: number;
  /** How far right of `left` each field's column is, if some of the table's columns are left out. */
  readonly kept?: readonly number[];
}

/** Finds a workbook's table, looks at every cell of it, and reports what it had to guess or skip. */
export async function profileTable(
  workbook: Workbook,
  settings: ReaderSettings,
  context: ReadContext,
): Promise<Profile<TableEvidence, Layout>> {
  const { nullValues, infer, decimalMark, dateOrder, skipFooter } = settings;
  const file = workbook.zip.name;
  const { area, header, title } = await findTable(workbook, settings, context);
  const others =
    settings.header && settings.skipRows === undefined ? new OtherTableFinder(header, area.after) : undefined;
  const remarks = new CellRemarks();
  const seen: ColumnEvidence[] = [];
  let [rows, lastLine] = [0, area.after];
  let lastRow: SheetRow | undefined;
  const onRead = (fraction: number) => context.progress({ phase: 'scanning', fraction });
  const scan = (keepsSpaces: boolean) =>
    LastSheet.scan(workbook, area.sheet, context, { onRead, keepsSpaces });
  const extent = { skipFooter, width: 0, onEnd: (line: number) => (lastLine = line) };
  for await (const block of blocksOf(scan, area, extent)) {
    const placeOf = (index: number, column: number) =>
      placeIn({ file, sheet: area.sheet.name }, block.data.lines[index], rows + index, column);
    const cells = columnsOf(block, repeatsIn(block, area.header));
    for (const [column, evidence, remarked] of blockEvidence(block, cells, settings, placeOf)) {
      addEvidence((seen[column] ??= noEvidence()), evidence);
      remarks.add(column, remarked);
    }
    // A run with a limit never reaches the rows past it, so another table there must not fail the run.
    others?.add(block, (context.maxRecords ?? Infinity) + 1 - rows);
    rows += block.length;
    lastRow = block.lastFilledRow() ?? lastRow;
  }
  const second = others?.finish();
  if (second) throw refusalOf(twoTables(area.top, second.line), workbook, area.sheet);

  const all = Array.from(
    { length: Math.max(header.length, seen.length) },
    (_, column) => seen[column] ?? noEvidence(),
  );
  const isUsed = (evidence: ColumnEvidence, column: number) =>
    Boolean(header[column]) || hasValues(evidence, { emptyIsNull: true });
  const left = Math.max(all.findIndex(isUsed), 0);
  const columns = all.slice(left, all.findLastIndex(isUsed) + 1);
  const warn = (problem: Problem | undefined, line = area.top) =>
    problem &&
    context.report({ severity: 'warning', file, line, cell: cellName(area.sheet.name, line), ...problem });

  // Doubt about the header comes first, since it is the likely cause of any repeated names.
  const repeated: Problem[] = [];
  const names = nameColumns(header.slice(left), columns.length, (problem) => repeated.push(problem));
  const declared = context.declared?.match(names) ?? [];
  const isEmpty = columns.map((evidence, at) => !declared[at] && !isUsed(evidence, left + at));
  const kept = withoutEmptyColumns({ file, left, rows, isEmpty }, context);
  if (!declared.some(Boolean)) warn(doubtAboutHeader(header.slice(left), columns));
  for (const problem of repeated) warn(problem);
  if (lastRow && rows > 1) warn(doubtAboutLastRow(textsIn(lastRow)), lastRow.line);

  const blank = lastLine - area.after - rows;
  if (settings.blankRows === undefined) context.record?.({ blankRows: { file, count: blank } });
  const skipped = [
    area.top > 1 &&
      `${counted(area.top - 1, 'row')} above the table${title ? `, from ${quoted(title)}` : ''}`,
    blank > 0 && counted(blank, 'blank row'),
    skipFooter > 0 && `${counted(skipFooter, 'row')} below the table`,
  ].filter(Boolean);
  if (skipped.length > 0)
    context.report({
      severity: 'info',
      code: 'LINES_SKIPPED',
      file,
      message: `skipped ${skipped.join(' and ')}`,
    });
  const named = names.map((name, at) => ({
    name,
    column: left + at,
    isDeclared: Boolean(declared[at]),
    isNumber: declared[at] !== undefined && isNumeric(declared[at].type),
  }));
  for (const finding of remarks.findings(file, named)) context.report(finding);

  return {
    guesses: { sheet: area.sheet.name, header: settings.header, skip_rows: area.top - 1 },
    evidence: {
      file,
      columns: (kept ?? [...columns.keys()]).map((index) => ({
        name: names[index],
        evidence: columns[index],
        shownCurrency: remarks.firstCurrency(left + index),
      })),
      ...{ infer, decimalMark, dateOrder, hasNullValues: nullValues !== undefined },
    },
    layout: { area, left, ...(kept && { kept }) },
  };
}
