// What diff and verify have in common: their key, the file for the differences, and how they end.
import { codeOf, type Sink } from '@rowmill/core';
import type { DiffResult, VerifyOptions } from '@rowmill/engine';
import { type ConfigError, type PipelineBuilder, withFolderSlash } from '@rowmill/yaml-config';
import { EXIT, usageError } from '../exit.js';
import { printDiff } from '../output/diff-summary.js';
import { printMessages } from '../output/summary.js';
import type { Terminal } from '../output/terminal.js';
import { type OutputArguments, watched } from './execute.js';
import { isDatabase } from './sides.js';

export interface ComparisonArguments extends OutputArguments {
  readonly threads?: number;
  readonly key?: string[];
  readonly out?: string;
  readonly outFormat?: string;
}

const STANDARD_OUTPUT = ['-', '/dev/stdout'];

/** The options that the flags give. Call it before anything is read, since it refuses those that are wrong. */
export async function optionsOf(
  { key, out, outFormat, json }: ComparisonArguments,
  builder: PipelineBuilder,
  plugins?: unknown,
): Promise<VerifyOptions> {
  const options = { key: key?.flatMap((names) => names.split(',')) };
  if (out === undefined) return options;
  if (isDatabase(out) || withFolderSlash(out).endsWith('/'))
    throw usageError('--out must be one file. To load the differences into a table, copy that file.');
  if (json && STANDARD_OUTPUT.includes(out))
    throw usageError("--json and the differences can't both go to standard output. Give --out a file.");
  const content = {
    ...{ version: 1, plugins },
    // A description needs a source, but only its sink is used.
    source: { type: 'file', path: '-', format: { type: 'csv' } },
    sink: { type: 'file', path: out, format: { type: outFormat } },
  };
  const { tables } = await builder
    .buildParts({ content, folder: process.cwd(), isLiteral: true })
    .catch((error: Error) => {
      const [problem] = (error as Partial<ConfigError>).problems ?? [];
      if (!problem) throw error;
      throw usageError(`${problem.path[1] === 'format' ? '--out-format' : '--out'}: ${problem.message}`);
    });
  return { ...options, out: [...tables.values()][0].sink as Sink };
}

/**
 * Runs a comparison, prints what it found, and returns the exit code.
 * @param legend Says what A and B are.
 */
export async function compareAndReport(
  compare: (watching: VerifyOptions) => Promise<DiffResult>,
  args: ComparisonArguments,
  terminal: Terminal,
  legend: string,
): Promise<number> {
  let found: DiffResult | undefined;
  const { result: run, exitCode } = await watched(
    terminal,
    async (watching) => (found = await compare(watching)).run,
  );
  const result = found as DiffResult;
  const verdict = [...result.tables.values()].every(({ isSame }) => isSame) ? EXIT.success : EXIT.different;
  // The differences are written once every table has been compared, so the verdict stands if their reader has had enough.
  if (codeOf(run.raised) === 'OUTPUT_CLOSED') return verdict;

  printMessages(run, terminal);
  if (args.json) {
    const { status, rows, tables } = result.toJSON();
    const { counts, messages } = run.toJSON();
    terminal.json({ status: run.isFailure ? 'failed' : status, rows, counts, messages }, { tables });
  }
  if (run.isFailure) {
    terminal.print('The comparison was not finished, so it is not known whether the two are the same.');
    return codeOf(run.raised) === 'CONFIG_INVALID' ? EXIT.configuration : exitCode;
  }
  const isOutputTaken = args.json === true || STANDARD_OUTPUT.includes(args.out ?? '');
  printDiff(result, { legend, out: args.out, isOutputTaken }, terminal);
  return verdict;
}
