import type { KeyPath } from '@rowmill/core/advanced';
import type { ConfigProblem } from '@rowmill/yaml-config';
import { Terminal } from '../output/terminal.js';
import { type Description, execute, type RunArguments, withBuilder } from './execute.js';
import { forOneTable, isWorkbook, type Selection, selectionOf, type TablesArguments } from './selection.js';
import {
  type FromArguments,
  isDatabase,
  sinkOf,
  sourceOf,
  tablesSinkOf,
  tablesSourceOf,
  type ToArguments,
} from './sides.js';
import { type TransformArguments, withoutFileQuery, withTransforms } from './transforms.js';

export interface SourceArguments extends RunArguments, FromArguments {
  readonly plugin?: string[];
}

export interface CopyArguments extends SourceArguments, ToArguments {
  readonly deadLetter?: string;
}

/** The arguments of `copy` and `init`, which may choose several tables. */
export type CopyTablesArguments = Omit<CopyArguments, 'table'> & TablesArguments;

/** For a command that builds no sink. */
export const TO_NOWHERE = { to: '-', toFormat: 'csv' };

/** The keys that flags stand for. */
const FLAGS = new Map<KeyPath[number], string>([
  ['table_name', '--table'],
  ['schema', '--schema'],
  ['query', '--query'],
  ['mode', '--mode'],
  ['key', '--key'],
]);

export async function copy(args: CopyTablesArguments & TransformArguments): Promise<number> {
  const selection = await tablesToCopy(args);
  const plain = selection
    ? describeTables(args, selection)
    : describeCopy(forOneTable(withoutFileQuery(args)));
  return execute(args, withTransforms(plain, args));
}

/** Gives the tables that the flags choose, or undefined for one table. */
export async function tablesToCopy(args: CopyTablesArguments): Promise<Selection | undefined> {
  const selection = selectionOf(args);
  const { table, allTables, exclude } = args;
  if (!selection || typeof table !== 'string' || allTables || exclude || !isDatabase(args.from))
    return selection;
  // A table's own name may have a * or a ? in it, and then stands for that table alone.
  const description = describe(args, { each_table: { source: tablesSourceOf(args) } });
  let isName = false;
  await withBuilder(
    { logLevel: args.logLevel },
    description,
    new Terminal('critical'),
    async (builder, document) => {
      const listed = await builder.listTables(document, description).catch(() => []);
      isName = listed.some(({ name }) => name === table);
      return 0;
    },
  );
  return isName ? undefined : selection;
}

/** Describes a copy of several tables, as `describeCopy` does that of one. */
export function describeTables(args: CopyTablesArguments, selection: Selection, otherKeys = {}): Description {
  const sink = tablesSinkOf(args, isWorkbook(args.to, args.toFormat));
  return describe(args, { ...otherKeys, each_table: { ...selection, source: tablesSourceOf(args), sink } });
}

/** A pipeline with no file: the arguments become its description, and are checked like any other. */
export function describeCopy(args: CopyArguments, otherKeys = {}): Description & { readsFile: boolean } {
  const ends = { source: sourceOf(args), sink: sinkOf(args) };
  return { ...describe(args, { ...otherKeys, ...ends }), readsFile: !isDatabase(args.from) };
}

function describe(args: CopyTablesArguments, keys: object): Description {
  const content = { version: 1, plugins: args.plugin, dead_letter: args.deadLetter, ...keys };
  return {
    load: () => Promise.resolve({ content, folder: process.cwd(), isLiteral: true }),
    wordProblem: ({ path, message }: ConfigProblem) => `${argumentFor(path, args)}: ${message}`,
    environment: { ...process.env, ROWMILL_FROM: args.from, ROWMILL_TO: args.to },
  };
}

function argumentFor(path: KeyPath, { toTable }: ToArguments): string {
  const [end, key, option] = path[0] === 'each_table' ? path.slice(1) : path;
  if (end === 'include') return '--table';
  if (end === 'exclude') return '--exclude';
  if (end === 'plugins') return '--plugin';
  if (end === 'dead_letter') return '--dead-letter';
  if (end === 'sink' && key === 'table_name' && toTable !== undefined) return '--to-table';
  const [side, optionFlag] = end === 'source' ? ['from', '--read'] : ['to', '--write'];
  if (key === 'format')
    return option === undefined || option === 'type' ? `--${side}-format` : `${optionFlag} ${option}`;
  if (key === 'storage') return `${optionFlag} ${option}`;
  if (key === undefined || key === 'type' || key === 'path' || key === 'connection_url_env')
    return side.toUpperCase();
  return FLAGS.get(key) ?? `${optionFlag} ${key}`;
}
