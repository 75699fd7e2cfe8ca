import path from 'node:path';
import { type Finding, quoted } from '@rowmill/core';
import type { Mapping } from '../mapping.js';
import type { PlannedTable } from './check-pipeline.js';

/**
 * Gives each table that shares a file with others, as in a workbook, its writer's default options for it. It returns the
 * tables, and a message for each name that the format can't hold as it is.
 * @param isForAll Whether a table gets them even if it has its file to itself.
 */
export function nameSheets(
  given: readonly PlannedTable[],
  folder: string,
  isForAll: boolean,
): { tables: PlannedTable[]; findings: Finding[] } {
  const books = new Map<string, number[]>();
  for (const [at, { sink }] of given.entries()) {
    const file = (sink?.options as Mapping | undefined)?.path;
    if (!sink?.writer?.component.forTables || typeof file !== 'string' || file.endsWith('/')) continue;
    const key = JSON.stringify([path.resolve(folder, file), sink.storage?.options, sink.writer.type]);
    books.set(key, [...(books.get(key) ?? []), at]);
  }
  const tables = [...given];
  const findings: Finding[] = [];
  for (const book of [...books.values()].filter(({ length }) => isForAll || length > 1)) {
    const sheets = book.map((at) => ({
      name: given[at].name as string,
      options: given[at].sink?.writer?.options as Mapping,
    }));
    const defaults = given[book[0]].sink?.writer?.component.forTables?.(sheets) ?? [];
    for (const [index, { name, options }] of sheets.entries()) {
      const { sink } = given[book[index]];
      const writer = sink?.writer && { ...sink.writer, options: { ...options, ...defaults[index] } };
      tables[book[index]] = { ...given[book[index]], sink: sink && { ...sink, writer } };
      const other = Object.values(defaults[index] ?? {}).find((value) => value !== name);
      if (typeof other !== 'string') continue;
      const message = `the file can't hold this table's name as it is, so its sheet is ${quoted(other)}`;
      findings.push({ severity: 'info', code: 'SHEET_RENAMED', table: name, message });
    }
  }
  return { tables, findings };
}
