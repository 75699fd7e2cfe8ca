import path from 'node:path';
import { Terminal } from '../output/terminal.js';
import { type OutputArguments, runAndReport, withBuilder } from './execute.js';
import { described, type FileArguments } from './pipeline-file.js';

export function replay(
  args: OutputArguments & FileArguments & { to?: string; table?: string; force?: boolean },
): Promise<number> {
  const terminal = new Terminal(args.logLevel);
  const description = { ...described(args), recordedAs: 'replay' } as const;
  return withBuilder(args, description, terminal, async (builder, document) => {
    const to = args.to && (/^\w\w+:\/\//.test(args.to) ? args.to : path.resolve(args.to));
    const { pipeline, options } = await builder.buildReplay(document, {
      params: description.params,
      logger: terminal,
      to,
      table: args.table,
    });
    return runAndReport(
      pipeline,
      (watching) => pipeline.replay({ ...watching, ...options, force: args.force }),
      args,
      terminal,
    );
  });
}
