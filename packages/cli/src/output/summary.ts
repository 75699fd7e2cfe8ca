import { counted, quoted, type ValidationMessage, withCommas } from '@rowmill/core';
import type { RunResult } from '@rowmill/engine';
import type { Terminal } from './terminal.js';

const SHOWN_PER_CODE = 5;

/** The run's messages, and then one line that accounts for its rows. */
export function printSummary(result: RunResult, seconds: number, terminal: Terminal): void {
  const counts = new Map<string, number>();
  for (const message of result.validation.messages) {
    // What was skipped or trimmed is part of the account, so it shows whenever that does.
    const isShown =
      message.severity === 'info' || message.severity === 'warning' ? terminal.shows('warning') : true;
    const count = (counts.get(message.code) ?? 0) + 1;
    counts.set(message.code, count);
    if (isShown && count <= SHOWN_PER_CODE) terminal.print(wordMessage(message));
    else if (isShown && count === SHOWN_PER_CODE + 1)
      terminal.print(`There are more ${message.code} messages. --json lists them.`);
  }
  if (result.raised && terminal.shows('debug')) printStacks(result.raised, terminal);

  const { read, written, filtered, rejected } = result.rows;
  if (result.isFailure) {
    const kept = written > 0 ? `${counted(written, 'row')} stay committed` : 'Nothing was committed';
    return terminal.print(`Failed after reading ${counted(read, 'row')}. ${kept}.`);
  }
  const others = `${withCommas(written)} written, ${withCommas(filtered)} filtered, ${withCommas(rejected)} rejected`;
  terminal.say(`Done in ${seconds.toFixed(1)} s: ${counted(read, 'row')} read, ${others}.`);
}

/** `orders.csv:4: error RAGGED_ROW (row 2): this row has …` */
function wordMessage({ severity, code, file, line, row, column, message }: ValidationMessage): string {
  const place = [file, line].filter((part) => part !== undefined).join(':');
  const details = [row && `row ${row}`, column !== undefined && `column ${quoted(column)}`]
    .filter(Boolean)
    .join(', ');
  return `${place || 'rowmill'}: ${severity} ${code}${details && ` (${details})`}: ${message}`;
}

function printStacks(error: unknown, terminal: Terminal): void {
  for (let at = error; at instanceof Error; at = at.cause) {
    for (const line of (at.stack ?? at.message).split('\n')) terminal.log('debug', line);
  }
}
