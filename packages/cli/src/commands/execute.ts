import { codeOf, isFailure, type LogLevel, ValidationResult } from '@rowmill/core';
import { type Pipeline, RunResult } from '@rowmill/engine';
import {
  type ConfigError,
  type ConfigProblem,
  PipelineBuilder,
  type PipelineDocument,
} from '@rowmill/yaml-config';
import { EXIT, usageError } from '../exit.js';
import { Interrupts } from '../interrupts.js';
import { printSummary } from '../output/summary.js';
import { Terminal } from '../output/terminal.js';
import { builtInRegistry } from '../plugins.js';

export interface OutputArguments {
  readonly json?: boolean;
  readonly logLevel: LogLevel;
}

export interface RunArguments extends OutputArguments {
  readonly limit?: number;
  readonly threads?: number;
}

/** Where a pipeline's description comes from, and what its keys are called there. */
export interface Description {
  load(): Promise<PipelineDocument>;
  wordProblem(problem: ConfigProblem): string;
}

/** Builds and runs a pipeline, prints what came of it, and gives the exit code. */
export async function execute(args: RunArguments, description: Description): Promise<number> {
  const terminal = new Terminal(args.logLevel);
  const load = async () => {
    const document = await description.load();
    if (args.json && writesStandardOutput(document)) {
      throw usageError("--json and the rows can't both go to standard output. Write the rows to a file.");
    }
    return document;
  };
  const pipeline = await build(args, { ...description, load }, terminal);
  if (!pipeline) return EXIT.configuration;

  const started = performance.now();
  const interrupts = new Interrupts();
  const result = await pipeline
    .run({
      signal: interrupts.signal,
      maxRecords: args.limit,
      onProgress: (progress) => terminal.progress(progress),
    })
    .finally(() => terminal.endProgress());
  const failure = codeOf(result.raised);
  // As with `| head`: the reader has all that it wants.
  if (failure === 'OUTPUT_CLOSED') return EXIT.success;

  printSummary(result, (performance.now() - started) / 1000, terminal);
  if (args.json) terminal.json(result);
  if (result.isSuccess) return EXIT.success;
  return failure === 'CANCELLED' ? interrupts.exit() : EXIT.execution;
}

/** Gives the pipeline, or else prints every problem with its description. */
export async function build(
  args: RunArguments,
  description: Description,
  terminal: Terminal,
): Promise<Pipeline | undefined> {
  try {
    const builder = new PipelineBuilder(builtInRegistry());
    return await builder.build(await description.load(), { logger: terminal, threads: args.threads });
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
    return undefined;
  }
}

function writesStandardOutput({ content }: PipelineDocument): boolean {
  return ['-', '/dev/stdout'].includes((content.sink as { path?: string } | undefined)?.path ?? '');
}
