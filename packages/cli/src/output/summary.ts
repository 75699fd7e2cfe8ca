import { codeOf, quoted, type ValidationMessage } from '@rowmill/core';
import { counted, type RowChanges, withCommas } from '@rowmill/core/advanced';
import type { RowCounts, RunResult } from '@rowmill/engine';
import type { Terminal } from './terminal.js';

const SHOWN_GROUPS = 30;

/** The advice for rejected rows that can't be replayed. */
export const RELOAD = 'load them again';

interface Circumstances {
  readonly isCheck: boolean;
  readonly seconds: number;
  readonly deadLetter?: string;
  readonly resumes?: boolean;
  /** How to load the dead letters once they are mended, as the end of a sentence. */
  readonly remedy?: string;
}

/** Prints a run's problems, with one line for each code and column. */
export function printMessages(result: RunResult, terminal: Terminal): void {
  const { messages } = result.validation;
  // Each thing that was not copied needs its own line, and none may crowd out a problem with the rows.
  const groups = result.validation.groups.filter(({ first }) => first.code !== 'NOT_COPIED');
  for (const message of terminal.shows('warning') ? messages : [])
    if (message.code === 'NOT_COPIED') printMessage(message, 1, result, terminal);
  // Info messages say what was skipped or trimmed. That is part of accounting for the rows, so they show at the
  // summary's level.
  const shown = groups.filter(
    ({ first }) =>
      terminal.shows(first.severity === 'info' ? 'warning' : first.severity) ||
      (result.isFailure && first.severity === 'error'),
  );
  const listed = shown.filter(({ first }, index) => index < SHOWN_GROUPS || first.severity === 'critical');
  for (const { first, count } of listed) printMessage(first, count, result, terminal);
  if (listed.length < shown.length)
    terminal.print(
      `There are ${withCommas(shown.length - listed.length)} more kinds of problem. --json lists them.`,
    );
  // The message that failed the run is always printed, even if it is not the first of its group.
  const fatal = result.validation.messages.find(({ message }) => message === result.raised?.message);
  if (fatal && !listed.some(({ first }) => first.message === fatal.message))
    printMessage(fatal, 1, result, terminal);
  if (result.raised && terminal.shows('debug')) printStacks(result.raised, terminal);
}

/** Prints a run's problems, a line that accounts for its rows, and what to do next. */
export function printSummary(
  result: RunResult,
  { isCheck, seconds, deadLetter, resumes, remedy = RELOAD }: Circumstances,
  terminal: Terminal,
): void {
  printMessages(result, terminal);
  const { read, written, rejected } = result.rows;
  if (result.isFailure && !isCheck) {
    const kept = written > 0 ? `${counted(written, 'row')} stay committed` : 'Nothing was committed';
    if (resumes && read > 0)
      return terminal.print(
        `Failed after reading ${counted(read, 'row')}. The same command resumes from the last checkpoint.`,
      );
    if (codeOf(result.raised) === 'COMMIT_UNKNOWN')
      return terminal.print(
        `Failed after reading ${counted(read, 'row')}. ${written > 0 ? `${kept}, and it` : 'It'} is not known whether the last commit happened. Look in the table before you load these rows again.`,
      );
    const next =
      rejected > 0 && result.isFoundByCheck
        ? ' With a pipeline file, "rowmill check" lists every problem at once.'
        : '';
    return terminal.print(`Failed after reading ${counted(read, 'row')}. ${kept}.${next}`);
  }
  if (result.tables.size > 1)
    for (const [name, rows] of result.tables)
      terminal.say(`  ${name}: ${accountOf(rows, isCheck, [result.changes.get(name)])}`);
  const account = accountOf(
    result.rows,
    isCheck,
    [...result.tables.keys()].map((name) => result.changes.get(name)),
  );
  if (!isCheck) {
    const next =
      deadLetter === undefined
        ? ' To keep the rejected rows, set dead_letter.'
        : ` The rejected rows are in ${deadLetter}: mend them and ${remedy}.`;
    return terminal.say(`Done in ${seconds.toFixed(1)} s: ${account}.${rejected > 0 ? next : ''}`, {
      run: result.run,
      rows: result.rows,
    });
  }
  if (result.isSuccess)
    return terminal.say(`Checked: ${account}. Nothing was written, and a run would pass these checks.`);
  terminal.print(`Checked: ${account}. A run would fail. Mend the problems above.`);
}

function accountOf(
  { read, written, filtered, rejected }: RowCounts,
  isCheck: boolean,
  changes: readonly (RowChanges | undefined)[],
): string {
  const good = isCheck ? `${withCommas(read - filtered - rejected)} good` : `${withCommas(written)} written`;
  return `${counted(read, 'row')} read, ${good}, ${withCommas(filtered)} filtered, ${withCommas(rejected)} rejected${changesOf(changes)}`;
}

/** Sums up what was done to some tables, if each of their sinks says. */
function changesOf(changes: readonly (RowChanges | undefined)[]): string {
  if (changes.length === 0 || changes.includes(undefined)) return '';
  const sums = (['inserted', 'updated', 'unchanged', 'deleted'] as const).map(
    (kind) => `${withCommas(changes.reduce((sum, each) => sum + (each?.[kind] ?? 0), 0))} ${kind}`,
  );
  return ` (${sums.join(', ')})`;
}

function printMessage(
  message: ValidationMessage,
  count: number,
  result: RunResult,
  terminal: Terminal,
): void {
  const { severity, ...details } = message;
  // `problem` says the same as `message`, in words for a screen.
  terminal.print(wordMessage(message, count, result), {
    level: severity,
    ...details,
    problem: undefined,
    count,
  });
}

/** Formats a message as a line such as `orders.csv:4: error RAGGED_ROW (row 2): this row has …`. */
function wordMessage(
  { severity, code, table, file, line, row, column, relation, message }: ValidationMessage,
  count: number,
  { tables }: RunResult,
): string {
  const place = [file, line].filter((part) => part !== undefined).join(':');
  const details = [
    tables.size > 1 && table,
    row && `row ${row}`,
    relation ?? (column !== undefined && `column ${quoted(column)}`),
  ]
    .filter(Boolean)
    .join(', ');
  return `${place || 'rowmill'}: ${severity} ${code}${details && ` (${details})`}${count > 1 ? `, the first of ${withCommas(count)}` : ''}: ${message}`;
}

function printStacks(error: unknown, terminal: Terminal): void {
  for (let at = error; at instanceof Error; at = at.cause) {
    for (const line of (at.stack ?? at.message).split('\n')) terminal.log('debug', terminal.redact(line));
  }
}
