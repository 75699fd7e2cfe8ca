import { Terminal } from '../output/terminal.js';
import { compareAndReport, type ComparisonArguments, optionsOf } from './comparison.js';
import { withBuilder } from './execute.js';
import { described, type FileArguments } from './pipeline-file.js';

const LEGEND = 'A is what the pipeline would write, and B is what its sink holds.';

export function verify(args: ComparisonArguments & FileArguments): Promise<number> {
  const terminal = new Terminal(args.logLevel);
  const description = described(args);
  return withBuilder(args, description, terminal, async (builder, document) => {
    const options = await optionsOf(args, builder);
    const runtime = { params: description.params, logger: terminal, threads: args.threads };
    const pipeline = await builder.build(document, runtime);
    return compareAndReport(
      (watching) => pipeline.verify({ ...watching, ...options }),
      args,
      terminal,
      LEGEND,
    );
  });
}
