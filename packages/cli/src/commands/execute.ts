import { codeOf, isFailure, type LogLevel, ValidationResult } from '@rowmill/core';
import { type Pipeline, type RunOptions, RunResult } from '@rowmill/engine';
import {
  type ConfigError,
  type ConfigProblem,
  PipelineBuilder,
  type PipelineDocument,
  type RuntimeOptions,
} from '@rowmill/yaml-config';
import { EXIT, usageError } from '../exit.js';
import { Interrupts } from '../interrupts.js';
import { printSummary } from '../output/summary.js';
import { Terminal } from '../output/terminal.js';
import { installedRegistry, providedPackages } from '../plugins.js';

export interface OutputArguments {
  readonly json?: boolean;
  readonly logLevel: LogLevel;
}

export interface RunArguments extends OutputArguments {
  readonly limit?: number;
  readonly threads?: number;
  readonly restart?: boolean;
  readonly report?: string;
}

type Action = 'run' | 'check';

/** Where a pipeline's description comes from, and what its keys are called there. */
export interface Description extends Pick<RuntimeOptions, 'params' | 'environment'> {
  readonly needsAllPlugins?: boolean;
  load(): Promise<PipelineDocument>;
  wordProblem(problem: ConfigProblem): string;
}

/** Builds and runs a pipeline, prints what came of it, and gives the exit code. */
export function execute(args: RunArguments, description: Description, how: Action = 'run'): Promise<number> {
  const terminal = new Terminal(args.logLevel);
  return withBuilder(args, description, terminal, async (builder, document) => {
    if (args.json && how === 'run' && writesStandardOutput(document)) {
      throw usageError("--json and the rows can't both go to standard output. Write the rows to a file.");
    }
    const { params, environment } = description;
    const pipeline = await builder.build(document, {
      params,
      environment,
      logger: terminal,
      threads: args.threads,
      maxRecords: args.limit,
    });
    const report =
      args.report === undefined
        ? undefined
        : new (await import('../report/report.js')).Report(args.report, pipeline);
    const options = { maxRecords: args.limit, restart: args.restart, observer: report?.findings };
    const run = async (watching: RunOptions) => {
      const result = await pipeline[how]({ ...watching, ...options });
      await report?.write(result, how === 'check', terminal);
      return result;
    };
    return runAndReport(pipeline, run, args, terminal, how === 'check');
  });
}

/** Lends a builder and closes it. If the description is wrong, it prints every problem. Gives the exit code. */
export async function withBuilder(
  args: OutputArguments,
  description: Description,
  terminal: Terminal,
  use: (builder: PipelineBuilder, document: PipelineDocument) => Promise<number>,
): Promise<number> {
  let builder: PipelineBuilder | undefined;
  try {
    const document = await description.load();
    const wanted = description.needsAllPlugins ? undefined : [document.content, description.params, args];
    builder = new PipelineBuilder(await installedRegistry(wanted), providedPackages);
    return await use(builder, document);
  } catch (error) {
    if (!isFailure(error) || !('problems' in error)) throw error;
    const { code, file, problems } = error as ConfigError;
    const validation = new ValidationResult();
    for (const problem of problems) {
      const message = description.wordProblem(problem);
      const { line, column } = problem.position ?? {};
      validation.add({ severity: 'critical', code, file, line, message });
      terminal.print(`${[file, line, column].filter(Boolean).join(':') || 'rowmill'}: ${code}: ${message}`);
    }
    if (args.json) terminal.json(new RunResult(new Map(), validation, error));
    return EXIT.configuration;
  } finally {
    // The run has committed or aborted, and says so. Its connections end with the process in any case.
    await builder?.close().catch(() => terminal.log('error', 'a connection could not be closed'));
  }
}

export async function runAndReport(
  pipeline: Pipeline,
  run: (watching: RunOptions) => Promise<RunResult>,
  args: OutputArguments,
  terminal: Terminal,
  isCheck = false,
): Promise<number> {
  const started = performance.now();
  const { result, exitCode } = await watched(terminal, run);
  // As with `| head`: the reader has all that it wants.
  if (codeOf(result.raised) === 'OUTPUT_CLOSED') return EXIT.success;

  const seconds = (performance.now() - started) / 1000;
  printSummary(
    result,
    {
      isCheck,
      seconds,
      deadLetter: pipeline.deadLetter?.name,
      resumes: pipeline.hasCheckpoint,
      replays: 'pipeline' in args && result.tables.size === 1,
    },
    terminal,
  );
  if (args.json) terminal.json(result);
  return exitCode;
}

/** Shows a run's progress and lets signals cancel it. */
export async function watched(
  terminal: Terminal,
  run: (watching: RunOptions) => Promise<RunResult>,
): Promise<{ result: RunResult; exitCode: number }> {
  const interrupts = new Interrupts();
  const running = run({ signal: interrupts.signal, onProgress: (progress) => terminal.progress(progress) });
  const result = await running.finally(() => terminal.endProgress());
  if (result.isSuccess) return { result, exitCode: EXIT.success };
  return { result, exitCode: codeOf(result.raised) === 'CANCELLED' ? interrupts.exit() : EXIT.execution };
}

function writesStandardOutput({ content }: PipelineDocument): boolean {
  type Keys = { sink?: { path?: string } } | undefined;
  const tables = [content, ...Object.values((content.tables ?? {}) as Record<string, unknown>)] as Keys[];
  return tables.some((table) => ['-', '/dev/stdout'].includes(table?.sink?.path ?? ''));
}
