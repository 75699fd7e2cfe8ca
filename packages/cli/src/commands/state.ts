import { withCommas } from '@rowmill/core/advanced';
import {
  type RowCounts,
  type RunEntry,
  RunResult,
  type StateReport,
  type TableStateReport,
} from '@rowmill/engine';
import { EXIT } from '../exit.js';
import { printMessages } from '../output/summary.js';
import { Terminal } from '../output/terminal.js';
import { type OutputArguments, withBuilder } from './execute.js';
import { described, type FileArguments } from './pipeline-file.js';

export function state(args: OutputArguments & FileArguments): Promise<number> {
  const terminal = new Terminal(args.logLevel);
  const description = described(args);
  return withBuilder(args, description, terminal, async (builder, document) => {
    const pipeline = await builder.build(document, { params: description.params, logger: terminal });
    let runs: RunEntry[] = [];
    try {
      runs = (await pipeline.runs()).map((run) => redactedRun(run, terminal));
      const saved = redacted(await pipeline.state(), terminal);
      if (args.json) terminal.json({ state: saved ?? null, runs });
      else terminal.output([...stateLines(saved, runs), ...runLines(runs)]);
      return EXIT.success;
    } catch (error) {
      // The database that has the state may be down, and the runs then say since when.
      const result = RunResult.ofFailure(error);
      printMessages(result, terminal);
      if (args.json) terminal.json({ ...result.toJSON(), runs });
      else terminal.output(runLines(runs));
      return EXIT.execution;
    }
  });
}

function redactedRun(run: RunEntry, { redact }: Terminal): RunEntry {
  return { ...run, error: run.error && { ...run.error, message: redact(run.error.message) } };
}

/** Takes variables' values out of the text that stores and sources wrote, for the pipeline and for each of its tables. */
function redacted(saved: StateReport | undefined, { redact }: Terminal): StateReport | undefined {
  if (!saved) return undefined;
  const redactTable = (table: TableStateReport): TableStateReport => ({
    ...table,
    store: redact(table.store),
    summary: table.summary && redact(table.summary),
  });
  const tables =
    saved.tables &&
    Object.fromEntries(Object.entries(saved.tables).map(([name, table]) => [name, redactTable(table)]));
  return { ...redactTable(saved), tables };
}

function stateLines(saved: StateReport | undefined, runs: readonly RunEntry[]): string[] {
  if (!saved) return ['Nothing is saved, so a run starts from the beginning.'];
  // A run that was turned away says nothing of the one that it met.
  const last = runs.find(({ command, error }) => command === 'run' && error?.code !== 'ALREADY_RUNNING');
  if (!saved.tables) return tableLines(saved, last);
  return Object.entries(saved.tables)
    .flatMap(([table, own]) => ['', ...tableLines(own, last, table)])
    .slice(1);
}

function tableLines(saved: TableStateReport, last?: RunEntry, table?: string): string[] {
  const lines = {
    name: saved.name,
    table,
    'kept in': saved.store,
    'last run': lastRun(saved, last?.status),
    'saved at': saved.savedAt,
    rows: rowsIn(saved.rows),
    source: saved.summary,
  };
  return Object.entries(lines).flatMap(([label, text]) => (text ? `${label.padEnd(9)} ${text}` : []));
}

function lastRun({ isFinished }: TableStateReport, status: RunEntry['status'] = 'success'): string {
  if (status === 'running') return 'still running';
  if (status === 'success') return isFinished ? 'finished' : 'unfinished: the same command resumes it';
  return isFinished ? status : `${status}, and unfinished: the same command resumes it`;
}

function rowsIn(rows: RowCounts): string {
  return Object.entries(rows)
    .map(([what, count]) => `${withCommas(count as number)} ${what}`)
    .join(', ');
}

function runLines(runs: readonly RunEntry[]): string[] {
  const lines = runs.map(({ startedAt, command, status, seconds, rows, error }) =>
    [
      startedAt,
      command.padEnd(6),
      status.padEnd(7),
      seconds === undefined ? '' : `${seconds.toFixed(1)} s`.padStart(8),
      error ? `${error.code}: ${error.message}` : rows ? rowsIn(rows) : '',
    ]
      .join('  ')
      .trimEnd(),
  );
  return runs.length > 0 ? ['', 'The last runs, newest first:', ...lines] : [];
}
