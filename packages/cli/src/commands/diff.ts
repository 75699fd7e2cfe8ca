import type { Workspace } from '@rowmill/core/advanced';
import { diff as compare, type DiffSides } from '@rowmill/engine';
import { usageError } from '../exit.js';
import { Terminal } from '../output/terminal.js';
import { compareAndReport, type ComparisonArguments, optionsOf } from './comparison.js';
import { argumentFor, type SidesArguments, sidesOf } from './diff-sides.js';
import { documentOf, pairTables, refuseUnmatched, sourcesOf } from './diff-sources.js';
import { type Description, withBuilder } from './execute.js';
import { selectionOf } from './selection.js';
import { tablesSourceOf } from './sides.js';

interface DiffArguments extends ComparisonArguments, SidesArguments {
  readonly timeZone?: string;
  readonly plugin?: string[];
}

const TABLE = '${table}';

export function diff(args: DiffArguments): Promise<number> {
  const { toTable = TABLE, plugin: plugins, threads, timeZone } = args;
  const selection = selectionOf(args);
  const sides = sidesOf(args, selection !== undefined);
  if (selection && !toTable.includes(TABLE))
    throw usageError(`--to-table needs ${TABLE} in it for several tables, as in 'app_${TABLE}'`);
  const nameInB = (name: string) => toTable.replaceAll(TABLE, () => name);
  const selectionInB = selection && {
    include: selection.include.map(nameInB),
    exclude: selection.exclude?.map(nameInB),
  };

  const terminal = new Terminal(args.logLevel);
  let side = sides.a;
  const description: Description = {
    // This only shows which plugins to load. Each side is built from a description of its own.
    load: () => Promise.resolve(documentOf({ sources: [sides.a, sides.b].map(tablesSourceOf) })),
    wordProblem: ({ path, message }) => `${argumentFor(path, side)}: ${message}`,
  };
  return withBuilder(args, description, terminal, async (builder) => {
    const a = await sourcesOf(side, selection, builder, { plugins, logger: terminal });
    side = sides.b;
    const b = await sourcesOf(side, selectionInB, builder, { plugins, logger: terminal });
    if (selection) refuseUnmatched(selection, a.sources, b.sources, nameInB);
    const [onlyOfB] = b.sources.keys();
    const tables: ReadonlyMap<string, DiffSides> = pairTables(
      a.sources,
      b.sources,
      selection ? nameInB : () => onlyOfB,
    );
    const options = {
      ...(await optionsOf(args, builder, plugins)),
      ...{ tables, threads, timeZone, logger: terminal },
      workspace: (a.workspace ?? b.workspace) as Workspace,
    };
    const legend = `A is ${args.from}, and B is ${args.to}.`;
    return compareAndReport((watching) => compare({ ...watching, ...options }), args, terminal, legend);
  });
}
