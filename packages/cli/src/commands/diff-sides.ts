// Turns the arguments of diff into those of two sources. Each flag ends up in one of them, or is refused.
import type { KeyPath } from '@rowmill/core/advanced';
import { usageError } from '../exit.js';
import { pairsIn } from './pairs.js';
import { isWorkbook, type TablesArguments } from './selection.js';
import { isDatabase } from './sides.js';

export interface SidesArguments extends TablesArguments {
  readonly to: string;
  readonly toFormat?: string;
  readonly toTable?: string;
  readonly toSchema?: string;
  readonly toQuery?: string;
  readonly fromRead?: string[];
  readonly toRead?: string[];
}

/** One side, in the terms of a command that reads only that side. */
export interface Side extends Omit<TablesArguments, 'table'> {
  readonly label: 'A' | 'B';
  /** The one table that it reads, if it is a database. */
  readonly table?: string;
}

const OF_DATABASE = ['timeout', 'zero_dates_as_null'];

/** @param isSeveral Whether the flags choose several tables. */
export function sidesOf(args: SidesArguments, isSeveral: boolean): { a: Side; b: Side } {
  const { from, to, schema, query, toTable, toSchema, toQuery } = args;
  const table = isSeveral ? undefined : (args.table as string | undefined);
  const aReadsTable = isDatabase(from) && query === undefined;
  const bReadsTable = isDatabase(to) && toQuery === undefined;
  refuse(from === '-' && to === '-', 'only one side can be standard input');
  refuse(query !== undefined && !isDatabase(from), '--query needs a database as A. For B, use --to-query.');
  refuse(toQuery !== undefined && !isDatabase(to), '--to-query needs a database as B');
  refuse(toQuery !== undefined && isSeveral, "--to-query gives one table, so it can't go with several");
  refuse(args.fromFormat !== undefined && isDatabase(from), '--from-format needs a file as A');
  refuse(args.toFormat !== undefined && isDatabase(to), '--to-format needs a file as B');
  refuse(toSchema !== undefined && !bReadsTable, '--to-schema needs a database as B, with no --to-query');
  refuse(toTable !== undefined && !bReadsTable, '--to-table needs a database as B, with no --to-query');
  refuse(
    schema !== undefined && !aReadsTable && !(bReadsTable && toSchema === undefined),
    '--schema needs a database side whose table it is for',
  );
  const isSheet = [isWorkbook(from, args.fromFormat), isWorkbook(to, args.toFormat)].includes(true);
  refuse(
    table !== undefined && !aReadsTable && !(bReadsTable && toTable === undefined),
    `--table needs a database side whose table it names${isSheet ? '. For a sheet, use --read sheet=NAME.' : ''}`,
  );
  const lacksTable =
    (aReadsTable && table === undefined) || (bReadsTable && (toTable ?? table) === undefined);
  refuse(!isSeveral && lacksTable, 'a database needs --table, a query or --all-tables');

  const [readA, readB] = readOptionsOf(args);
  return {
    a: { label: 'A', from, fromFormat: args.fromFormat, read: readA, table, schema, query },
    b: {
      label: 'B',
      from: to,
      fromFormat: args.toFormat,
      read: readB,
      table: toTable ?? table,
      schema: toSchema ?? schema,
      query: toQuery,
    },
  };
}

/** Gives each database its own options of `--read`, and the others to each file whose format may have options. */
function readOptionsOf({
  from,
  to,
  fromFormat,
  toFormat,
  read = [],
  fromRead,
  toRead,
}: SidesArguments): string[][] {
  const sides = [
    { path: from, format: fromFormat, own: fromRead, flag: '--from-read' },
    { path: to, format: toFormat, own: toRead, flag: '--to-read' },
  ];
  const takes = ({ path, format }: (typeof sides)[number], key: string) =>
    isDatabase(path)
      ? OF_DATABASE.includes(key)
      : !OF_DATABASE.includes(key) && !/(^|\.)(parquet|arrows?|feather)$/i.test(format ?? path);
  const shared = [...pairsIn(read, '--read')];
  for (const [key] of shared)
    refuse(!sides.some((side) => takes(side, key)), `--read ${key} is an option of neither side`);
  return sides.map((side) => {
    const own = pairsIn(side.own, side.flag);
    const isMisplaced = isDatabase(side.path) && [...own.keys()].some((key) => !OF_DATABASE.includes(key));
    refuse(isMisplaced, `${side.flag} takes only ${OF_DATABASE.join(' and ')} for a database`);
    const pairs = new Map([...shared.filter(([key]) => takes(side, key)), ...own]);
    return [...pairs].flatMap(([key, texts]) => texts.map((text) => `${key}=${text}`));
  });
}

/** Names the argument that a key of a side's description stands for. */
export function argumentFor(path: KeyPath, { label }: Side): string {
  if (path[0] === 'plugins') return '--plugin';
  if (path[1] === 'include' || path[1] === 'exclude') return path[1] === 'include' ? '--table' : '--exclude';
  const [key, option] = path.slice(path.indexOf('source') + 1) as (KeyPath[number] | undefined)[];
  const flag = label === 'A' ? '--from' : '--to';
  if (key === 'format')
    return (option ?? 'type') === 'type' ? `${flag}-format` : `${label}'s option ${option}`;
  return [undefined, 'type', 'path', 'connection_url_env'].includes(key as string)
    ? label
    : `${label}'s ${key}`;
}

function refuse(isWrong: boolean, message: string): void {
  if (isWrong) throw usageError(message);
}
