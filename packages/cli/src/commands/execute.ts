import { setImmediate } from 'node:timers/promises';
import { codeOf, isFailure, type LogLevel, type Problem, ValidationResult } from '@rowmill/core';
import { type Pipeline, type RunEntry, type RunOptions, RunResult } from '@rowmill/engine';
import {
  type ConfigError,
  type ConfigProblem,
  PipelineBuilder,
  type PipelineDocument,
  type RuntimeOptions,
} from '@rowmill/yaml-config';
import { EXIT, usageError } from '../exit.js';
import { Interrupts } from '../interrupts.js';
import { printMessages, printSummary } from '../output/summary.js';
import { Terminal } from '../output/terminal.js';
import { installedRegistry, providedPackages } from '../plugins.js';
import { pluginFailures, supervise } from '../supervision.js';
import { remedyFor } from './remedy.js';

export interface OutputArguments {
  readonly json?: boolean;
  readonly logLevel: LogLevel;
}

export interface RunArguments extends OutputArguments {
  readonly limit?: number;
  readonly threads?: number;
  readonly restart?: boolean;
  readonly sourceMoved?: boolean;
  readonly report?: string;
}

type Action = 'run' | 'check';

/** Where a command gets its pipeline's description from: a pipeline file, or its own arguments. */
export interface Description extends Pick<RuntimeOptions, 'params' | 'environment'> {
  /** Whether to load every installed plugin, even those that the description doesn't mention. */
  readonly needsAllPlugins?: boolean;
  /** Set for a command that the record of runs must show even if the pipeline is refused. */
  readonly recordedAs?: RunEntry['command'];
  load(): Promise<PipelineDocument>;
  /** Formats a problem in the user's terms, which are the keys of a file or the flags of a command. */
  wordProblem(problem: ConfigProblem): string;
}

/** Builds and runs a pipeline, prints the outcome, and returns the exit code. */
export function execute(args: RunArguments, description: Description, how: Action = 'run'): Promise<number> {
  const terminal = new Terminal(args.logLevel);
  return withBuilder(args, description, terminal, async (builder, document) => {
    const { params, environment } = description;
    const pipeline = await builder.build(document, {
      params,
      environment,
      logger: terminal,
      threads: args.threads,
      maxRecords: args.limit,
    });
    if (args.json && how === 'run' && writesStandardOutput(builder.expand(document, description))) {
      throw usageError("--json and the rows can't both go to standard output. Write the rows to a file.");
    }
    const report =
      args.report === undefined
        ? undefined
        : new (await import('../report/report.js')).Report(args.report, pipeline, builder.redact);
    const options = {
      maxRecords: args.limit,
      restart: args.restart,
      sourceMoved: args.sourceMoved,
      observer: report?.findings,
    };
    const run = async (watching: RunOptions) => {
      const result = await withPluginFailure(pipeline[how]({ ...watching, ...options }), terminal);
      await report?.write(result, how === 'check', terminal);
      return result;
    };
    return runAndReport(pipeline, run, args, terminal, how === 'check');
  });
}

/**
 * Loads a description, calls `use` with a builder, and closes the builder afterwards. It returns the exit code. If the
 * description is not valid, it prints every problem.
 */
export async function withBuilder(
  args: OutputArguments,
  description: Description,
  terminal: Terminal,
  use: (builder: PipelineBuilder, document: PipelineDocument) => Promise<number>,
): Promise<number> {
  let builder: PipelineBuilder | undefined;
  let document: PipelineDocument | undefined;
  let endSupervision: (() => void) | undefined;
  try {
    document = await description.load();
    const needsAll = description.needsAllPlugins || hasVariable(document.content);
    const wanted = needsAll ? undefined : [document.content, description.params, args];
    builder = new PipelineBuilder(await installedRegistry(wanted), providedPackages);
    terminal.redact = builder.redact;
    endSupervision = supervise(builder, terminal);
    return await use(builder, document);
  } catch (thrown) {
    const error = isFailure(thrown) ? thrown : (builder?.supervisor.blame(thrown) ?? thrown);
    if (document && description.recordedAs)
      await builder?.recordFailure(
        document,
        { ...description, logger: terminal },
        description.recordedAs,
        error,
      );
    if (codeOf(error) === 'PLUGIN_FAILED') {
      const result = failedWith(error as Error & Problem, terminal);
      printMessages(result, terminal);
      if (args.json) terminal.json(result);
      return EXIT.execution;
    }
    if (!isFailure(error) || error.code === 'USAGE') throw error;
    // Listing the tables of `each_table` can fail as a run can.
    if (!('problems' in error)) return reportFailure(error, args, terminal);
    const { code, file, problems } = error as ConfigError;
    const validation = new ValidationResult();
    for (const problem of problems) {
      const message = description.wordProblem(problem);
      const { line, column } = problem.position ?? {};
      validation.add({ severity: 'critical', code, file, line, message });
      terminal.print(`${[file, line, column].filter(Boolean).join(':') || 'rowmill'}: ${code}: ${message}`, {
        message,
        code,
        file,
        line,
      });
    }
    if (args.json) terminal.json(new RunResult(new Map(), validation, error));
    return EXIT.configuration;
  } finally {
    // A failure to close doesn't change the exit code. The run has already committed or aborted, and its connections
    // end with the process in any case.
    await builder?.close().catch(() => terminal.log('error', 'a connection could not be closed'));
    endSupervision?.();
  }
}

/** Runs a pipeline by calling `run`, prints the summary and any JSON, and returns the exit code. */
export async function runAndReport(
  pipeline: Pipeline,
  run: (watching: RunOptions) => Promise<RunResult>,
  args: OutputArguments,
  terminal: Terminal,
  isCheck = false,
): Promise<number> {
  const started = performance.now();
  const { result, exitCode } = await watched(terminal, run);
  // The reader of standard output has all the rows that it wants, as with `| head`, so this is not a failure.
  if (codeOf(result.raised) === 'OUTPUT_CLOSED') return EXIT.success;

  const seconds = (performance.now() - started) / 1000;
  printSummary(
    result,
    {
      isCheck,
      seconds,
      deadLetter: pipeline.deadLetter && terminal.redact(pipeline.deadLetter.name),
      resumes: pipeline.hasCheckpoint,
      remedy: 'pipeline' in args && !isCheck ? await remedyFor(pipeline, result) : undefined,
    },
    terminal,
  );
  if (args.json) terminal.json(result);
  return exitCode;
}

/**
 * Calls `run` with options that show its progress and let signals cancel it. It returns the result and the exit code.
 */
export async function watched(
  terminal: Terminal,
  run: (watching: RunOptions) => Promise<RunResult>,
): Promise<{ result: RunResult; exitCode: number }> {
  const interrupts = new Interrupts();
  const running = run({ signal: interrupts.signal, onProgress: (progress) => terminal.progress(progress) });
  const result = await withPluginFailure(running, terminal).finally(() => terminal.endProgress());
  if (result.isSuccess) return { result, exitCode: EXIT.success };
  return { result, exitCode: codeOf(result.raised) === 'CANCELLED' ? interrupts.exit() : EXIT.execution };
}

/**
 * Awaits a run's result, and turns it into a failure if a plugin has failed in a callback. That failure has either
 * cancelled the run, or came after the commit had begun. A run that failed for a reason of its own keeps its result.
 */
export async function withPluginFailure(
  running: Promise<RunResult> | RunResult,
  terminal: Terminal,
): Promise<RunResult> {
  const result = await running;
  // Node reports a rejection that nothing handles only when the event loop next turns.
  await setImmediate();
  const failures = pluginFailures();
  if (!failures.aborted || (result.isFailure && codeOf(result.raised) !== 'CANCELLED')) return result;
  return failedWith(failures.reason as Error & Problem, terminal, result);
}

/**
 * Returns a failed result for a plugin's failure.
 * @param result The run so far. Its counts and messages are kept, except the message that it was cancelled.
 */
function failedWith(failure: Error & Problem, { redact }: Terminal, result?: RunResult): RunResult {
  const validation = new ValidationResult().merge({
    messages: result?.validation.messages.filter(({ code }) => code !== 'CANCELLED') ?? [],
    groups: result?.validation.groups.filter(({ first }) => first.code !== 'CANCELLED') ?? [],
  });
  validation.add({ severity: 'critical', code: failure.code, message: redact(failure.message) });
  const failed = new RunResult(result?.tables ?? new Map(), validation, failure);
  return result ? Object.assign(failed, { run: result.run, reads: result.reads }) : failed;
}

/**
 * Whether a description refers to an environment variable. A variable could hold a path in any storage, and is not read
 * yet, so all the plugins must then be loaded.
 */
function hasVariable(value: unknown): boolean {
  if (typeof value === 'string') return value.includes('${env:');
  return typeof value === 'object' && value !== null && Object.values(value).some(hasVariable);
}

function writesStandardOutput(content: PipelineDocument['content']): boolean {
  type Keys = { sink?: { path?: string } } | undefined;
  const tables = [content, ...Object.values((content.tables ?? {}) as Record<string, unknown>)] as Keys[];
  return tables.some((table) => ['-', '/dev/stdout'].includes(table?.sink?.path ?? ''));
}

/** Prints a failure as a failed result, and returns the exit code. It throws an error that is a bug. */
export function reportFailure(error: unknown, args: OutputArguments, terminal: Terminal): number {
  const result = RunResult.ofFailure(error);
  printMessages(result, terminal);
  if (args.json) terminal.json(result);
  return EXIT.execution;
}
