import path from 'node:path';
import type { Sink } from '@rowmill/core';
import { counted } from '@rowmill/core/advanced';
import { usageError } from '../exit.js';
import { printMessages } from '../output/summary.js';
import { Terminal } from '../output/terminal.js';
import { type OutputArguments, watched, withBuilder } from './execute.js';
import { described, type FileArguments } from './pipeline-file.js';

export function rejects(
  args: OutputArguments & FileArguments & { to: string; table?: string },
): Promise<number> {
  if (args.to === '-' || args.to.endsWith('/'))
    throw usageError('--to must name a file, such as fix.xlsx or fix.csv.');
  const terminal = new Terminal(args.logLevel);
  const description = described(args);
  return withBuilder(args, description, terminal, async (builder, document) => {
    const to = /^\w\w+:\/\//.test(args.to) ? args.to : path.resolve(args.to);
    const { pipeline, options } = await builder.buildReplay(document, {
      params: description.params,
      logger: terminal,
      to,
      isToFix: true,
    });
    const { result, exitCode } = await watched(terminal, ({ signal }) =>
      pipeline.rejects(options.to as Sink, { signal, table: args.table }),
    );
    const { written } = result.rows;
    if (result.isSuccess && written === 0)
      terminal.say(
        'The dead letter has no rows of this source and sink, so nothing was written. Give the params of the run that first rejected them.',
      );
    else printMessages(result, terminal);
    if (written > 0)
      terminal.say(
        `Wrote ${counted(written, 'row')} to ${args.to}. Mend that file, and run the pipeline with it as the source.`,
      );
    if (args.json) terminal.json(result);
    return exitCode;
  });
}
