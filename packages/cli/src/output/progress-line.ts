import { counted, printable } from '@rowmill/core/advanced';
import type { Progress } from '@rowmill/engine';

const BAR_WIDTH = 30;
const NAME_WIDTH = 24;

/**
 * Formats progress as a line such as `reading  [#########---------]  52%  1,040,000 rows`, cut so that it never wraps.
 * @param number The table's place among those of the run, from 1. It is shown with its name if there are several.
 */
export function progressLine(progress: Progress, number: number, columns: number): string {
  const { table, tables } = progress;
  const which = tables > 1 ? `${number}/${tables} ${printable(table).slice(0, NAME_WIDTH)}  ` : '';
  return (which + stateOf(progress)).slice(0, columns - 1);
}

function stateOf({ phase, fraction, rows }: Progress): string {
  if (fraction === undefined) return `${phase}  ${counted(rows.read, 'row')}`;
  const bar = '#'.repeat(Math.round(fraction * BAR_WIDTH)).padEnd(BAR_WIDTH, '-');
  const percent = `${Math.floor(100 * fraction)}%`.padStart(4);
  const count = phase === 'reading' ? `  ${counted(rows.read, 'row')}` : '';
  return `${phase.padEnd(8)} [${bar}] ${percent}${count}`;
}
