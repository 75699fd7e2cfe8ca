import { ValidationResult } from '@rowmill/core';
import { type Pipeline, RunResult } from '@rowmill/engine';
import { ConfigError } from '@rowmill/yaml-config';
import { Interrupts } from '../interrupts.js';
import { printMessages } from '../output/summary.js';
import { Terminal } from '../output/terminal.js';
import { isInstalled } from '../packages.js';
import { reportFailure, type RunArguments, runAndReport, withBuilder, withPluginFailure } from './execute.js';
import { described, type FileArguments } from './pipeline-file.js';

interface QueueArguments extends RunArguments, FileArguments {
  /** The name of the variable that has the URL. */
  readonly queue: string;
  readonly wait?: number;
}

export function runOnWorkers(args: QueueArguments): Promise<number> {
  return withQueue(args, 'run', ({ runOnQueue }, pipeline, url, terminal) => {
    const options = {
      restart: args.restart,
      sourceMoved: args.sourceMoved,
      waitMs: args.wait && 1000 * args.wait,
    };
    return runAndReport(
      pipeline,
      (watching) => runOnQueue(pipeline, url, { ...watching, ...options }),
      args,
      terminal,
    );
  });
}

export function worker(args: QueueArguments): Promise<number> {
  return withQueue(args, undefined, async ({ serveQueue }, pipeline, url, terminal, rebuild) => {
    const interrupts = new Interrupts();
    const onReady = () => terminal.say(`Ready for the jobs of ${args.pipeline}.`);
    try {
      await serveQueue(pipeline, url, { signal: interrupts.signal, logger: terminal, onReady, rebuild });
      const result = await withPluginFailure(new RunResult(new Map(), new ValidationResult()), terminal);
      printMessages(result, terminal);
      if (args.json) terminal.json(result);
      return interrupts.exit();
    } catch (error) {
      return reportFailure(error, args, terminal);
    }
  });
}

type Use = (
  queues: typeof import('@rowmill/bullmq'),
  pipeline: Pipeline,
  url: string,
  terminal: Terminal,
  rebuild?: () => Promise<Pipeline>,
) => Promise<number>;

function withQueue(args: QueueArguments, recordedAs: 'run' | undefined, use: Use): Promise<number> {
  const terminal = new Terminal(args.logLevel);
  const description = { ...described(args), recordedAs };
  const refusal = (message: string) => new ConfigError([{ path: ['--queue'], message }]);
  return withBuilder(args, description, terminal, async (builder, document) => {
    const runtime = {
      params: description.params,
      logger: terminal,
      threads: args.threads,
      isDistributed: true,
    };
    const pipeline = await builder.build(document, runtime);
    const url = process.env[args.queue];
    if (!url) throw refusal(`the environment variable ${args.queue} is not set`);
    if (!isInstalled('@rowmill/bullmq'))
      throw refusal('needs @rowmill/bullmq. Run: npm install @rowmill/bullmq');
    const queues = await import('@rowmill/bullmq');
    const problem = queues.problemWithQueueUrl(url);
    if (problem) throw refusal(`the URL in ${args.queue} ${problem}`);
    const rebuild = 'each_table' in document.content ? () => builder.build(document, runtime) : undefined;
    return use(queues, pipeline, url, terminal, rebuild);
  });
}
