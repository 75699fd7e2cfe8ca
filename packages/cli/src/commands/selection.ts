import { TablePattern } from '@rowmill/engine';
import { withFolderSlash } from '@rowmill/yaml-config';
import { usageError } from '../exit.js';
import { single } from '../flags.js';
import { builtInRegistry } from '../plugins.js';
import { type FromArguments, isDatabase } from './sides.js';

/** The arguments for FROM, in a command that can take several tables. */
export interface TablesArguments extends Omit<FromArguments, 'table'> {
  readonly table?: string | string[];
  readonly allTables?: boolean;
  readonly exclude?: string[];
}

/** The keys of `each_table` that choose its tables. */
export interface Selection {
  readonly include: string[];
  readonly exclude?: string[];
}

/** Gives the tables that the flags choose, or undefined if they are about one table. */
export function selectionOf(args: TablesArguments): Selection | undefined {
  const { table, allTables, exclude, query } = args;
  if (Array.isArray(table) && !holdsTables(args)) single('table', table);
  const isPattern =
    typeof table === 'string' &&
    query === undefined &&
    new TablePattern(table).name === undefined &&
    holdsTables(args);
  if (!allTables && !isPattern && !Array.isArray(table)) {
    if (exclude) throw usageError('--exclude needs --all-tables, or a pattern for --table');
    return undefined;
  }
  if (query !== undefined) throw usageError("--query gives one table, so it can't go with several");
  // With --all-tables, --table adds what only a name can choose, such as a view.
  return { include: [...(allTables ? ['*'] : []), ...[table ?? []].flat()], exclude };
}

/** Gives the arguments of a command about one table, for which `selectionOf` gives nothing. */
export function forOneTable<Given extends TablesArguments>(args: Given): Given & { table?: string } {
  return args as Given & { table?: string };
}

/** Whether a path is a workbook's. */
export function isWorkbook(path: string, format?: string): boolean {
  return (format ?? builtInRegistry().formatOf(path)?.name) === 'xlsx' && !path.endsWith('/');
}

/** Where FROM is one plain file, `--table` names the table to write, whatever characters it has. */
function holdsTables({ from, fromFormat }: TablesArguments): boolean {
  return isDatabase(from) || /\/$|[*?]|\.zip$/i.test(withFolderSlash(from)) || isWorkbook(from, fromFormat);
}
