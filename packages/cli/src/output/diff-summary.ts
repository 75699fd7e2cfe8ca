import { quoted } from '@rowmill/core';
import { counted, withCommas } from '@rowmill/core/advanced';
import type { DiffCounts, DiffResult, TableDiff } from '@rowmill/engine';
import { exampleLines } from './diff-examples.js';
import { screenWidth } from './tables.js';
import type { Terminal } from './terminal.js';

const LISTED_COLUMNS = 12;
const TABLES_WITH_EXAMPLES = 10;

interface Circumstances {
  /** Says what A and B are. */
  readonly legend: string;
  readonly out?: string;
  /** Standard output has JSON or rows, so only the verdict is printed. */
  readonly isOutputTaken: boolean;
}

/** Prints each table's differences on standard output, and the verdict on standard error. */
export function printDiff(
  result: DiffResult,
  { legend, out, isOutputTaken }: Circumstances,
  terminal: Terminal,
): void {
  const tables = [...result.tables];
  const unlike = tables.filter(([, { isSame }]) => !isSame);
  if (!isOutputTaken && unlike.length > 0) {
    terminal.output([legend, '']);
    for (const [at, [name, table]] of unlike.entries()) {
      terminal.output(linesAbout(name, table));
      if (at < TABLES_WITH_EXAMPLES) terminal.rows(exampleLines(table, screenWidth()));
      terminal.output(['']);
    }
  }
  for (const [name, table] of tables.filter(([, { isSame }]) => isSame)) {
    const [first, ...notes] = linesAbout(name, table);
    if (tables.length > 1 || notes.length > 0) for (const line of [first, ...notes]) terminal.say(line);
  }
  const { rejected } = result.run.rows;
  if (rejected > 0)
    terminal.say(
      `The pipeline rejects ${counted(rejected, 'row')}, which its sinks are not expected to hold.`,
    );
  if (unlike.length === 0) {
    const { same, extra } = result.rows;
    const beside = extra > 0 ? `, beside ${counted(extra, 'extra row')} that the sink's mode keeps` : '';
    return terminal.say(
      `The same: ${counted(same, 'row')}${tables.length > 1 ? ` in ${counted(tables.length, 'table')}` : ''}${beside}.`,
    );
  }
  const where =
    tables.length > 1 ? ` in ${withCommas(unlike.length)} of ${counted(tables.length, 'table')}` : '';
  const { changed, missing, extra } = result.rows;
  const next =
    out === undefined
      ? ' To list them all, give --out FILE.'
      : out === '-'
        ? ''
        : ` They are listed in ${out}.`;
  terminal.say(`Different${where}: ${accountOf(result.rows)}.${changed + missing + extra > 0 ? next : ''}`);
}

function accountOf({ same, changed, missing, extra }: DiffCounts): string {
  return `${counted(same, 'row')} the same, ${withCommas(changed)} changed, ${withCommas(missing)} missing from B, ${withCommas(extra)} extra in B`;
}

function linesAbout(name: string, { rows, onlyIn, key, columns, allowsExtra, isSame }: TableDiff): string[] {
  if (onlyIn)
    return [
      `${name}: only ${onlyIn.toUpperCase()} has this table, with ${counted(rows.missing + rows.extra, 'row')}`,
    ];
  const changed = columns.compared.filter((column) => column.changed > 0);
  const wordChanged = (column: (typeof changed)[number]) => {
    const types = column.typeInA === column.typeInB ? '' : `, ${column.typeInA} against ${column.typeInB}`;
    return `${quoted(column.name)} (${counted(column.changed, 'row')}${types})`;
  };
  const mayBeChanged = key.length === 0 && rows.missing > 0 && rows.extra > 0;
  const notes = [
    !isSame && listed('Rows are paired by', key.map(quoted)),
    mayBeChanged && 'There is no key, so a changed row is both missing and extra. To pair them, give --key.',
    !isSame &&
      allowsExtra &&
      rows.extra > 0 &&
      "The sink's mode keeps extra rows, so they are no difference.",
    listed('Columns only in A:', columns.onlyInA.map(quoted)),
    listed('Columns only in B:', columns.onlyInB.map(quoted)),
    listed('Columns not compared:', columns.leftOut.map(quoted)),
    listed('Columns that changed:', changed.map(wordChanged)),
  ];
  return [`${name}: ${accountOf(rows)}`, ...notes.flatMap((note) => (note ? `  ${note}` : []))];
}

function listed(start: string, items: readonly string[]): string | undefined {
  const more = items.length > LISTED_COLUMNS ? ` and ${withCommas(items.length - LISTED_COLUMNS)} more` : '';
  return items.length > 0 ? `${start} ${items.slice(0, LISTED_COLUMNS).join(', ')}${more}` : undefined;
}
