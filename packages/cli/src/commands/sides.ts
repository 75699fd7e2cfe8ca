// Turns the arguments for FROM and TO into a pipeline's source and sink. Each flag ends up in one of them, or is refused.
import { isWebUrl } from '@rowmill/core/advanced';
import { OptionText, withFolderSlash } from '@rowmill/yaml-config';
import { usageError } from '../exit.js';
import { builtInRegistry } from '../plugins.js';
import { pairsIn } from './pairs.js';

export interface FromArguments {
  readonly from: string;
  readonly fromFormat?: string;
  readonly read?: string[];
  readonly table?: string;
  readonly schema?: string;
  readonly query?: string;
}

export interface ToArguments {
  readonly to: string;
  readonly toFormat?: string;
  readonly toTable?: string;
  readonly write?: string[];
  readonly mode?: string;
  readonly key?: string[];
}

type Arguments = FromArguments & ToArguments;

const TABLE = '${table}';
const DATABASE = /^(env|postgres(ql)?|mysql|mariadb|sqlite)(\+\w+)?:/;

export function isDatabase(side: string): boolean {
  return DATABASE.test(side);
}

/** Whether any argument names the table to write. */
export function namesSinkTable({ table, toTable, write }: Arguments): boolean {
  return (table ?? toTable) !== undefined || pairsIn(write, '--write').has('table_name');
}

export function sourceOf(args: FromArguments) {
  refuse(
    isDatabase(args.from) && (args.table ?? args.query) === undefined,
    'a database needs --table or --query. To copy all its tables, give --all-tables',
  );
  return describeSource(args);
}

/** Gives the source of `each_table`, which names no table. */
export function tablesSourceOf(args: Omit<FromArguments, 'table'>) {
  return describeSource({ ...args, table: undefined });
}

function describeSource(args: FromArguments) {
  const { from, table, schema, query } = args;
  if (!isDatabase(from)) {
    refuse(query !== undefined, '--query needs a database as FROM');
    const { min_age, ...options } = optionsIn(args.read, '--read');
    return { ...file(isWebUrl(from) ? from : withFolderSlash(from), args.fromFormat, options), min_age };
  }
  const { timeout, zero_dates_as_null, ...ofFormat } = optionsIn(args.read, '--read');
  refuse(args.fromFormat !== undefined, '--from-format needs a file as FROM');
  refuse(
    Object.keys(ofFormat).length > 0,
    '--read needs a file as FROM, except for --read timeout and zero_dates_as_null',
  );
  return {
    ...database(from, 'ROWMILL_FROM'),
    ...(query === undefined ? { ...(table !== undefined && { table_name: table }), schema } : { query }),
    ...(timeout && { timeout }),
    ...(zero_dates_as_null && { zero_dates_as_null }),
  };
}

export function sinkOf(args: Arguments) {
  return isDatabase(args.to) ? tableSink(args) : fileSink(args);
}

/**
 * Gives the sink of `each_table`. A folder gets a file for each table, or a folder of parts if an option needs one.
 * @param isWorkbook Whether TO is a file that holds several tables.
 */
export function tablesSinkOf(given: Omit<Arguments, 'table'>, isWorkbook: boolean) {
  const args = { ...given, table: undefined };
  const { mode, toTable, toFormat } = args;
  const written = pairsIn(args.write, '--write');
  if (isDatabase(args.to)) {
    const named = toTable ?? written.get('table_name')?.[0];
    refuse(
      named?.includes(TABLE) === false,
      `--to-table needs ${TABLE} in it for several tables, as in 'app_${TABLE}'`,
    );
    refuse(written.has('table_name'), '--write table_name is for one table. Use --to-table.');
    const sink = tableSink({ ...args, toTable: toTable ?? TABLE });
    const isNew = mode === undefined && !written.has('mode');
    // Constraints are only for tables that are created, which --write can rule out.
    const creates = written.get('create_table')?.[0] !== 'false';
    return {
      ...sink,
      constraints: creates || undefined,
      require_empty: isNew || undefined,
      ...optionsIn(args.write, '--write'),
    };
  }
  const to = withFolderSlash(args.to);
  if (isWorkbook || to.includes(TABLE)) return fileSink(args);
  refuse(
    !to.endsWith('/'),
    `several tables need a database, a workbook or a folder as TO. End a folder's path in /, or put ${TABLE} in the path.`,
  );
  const hasParts =
    written.has('partition_by') || written.has('max_file_size') || (mode ?? 'replace') !== 'replace';
  if (hasParts) return fileSink({ ...args, to: `${to}${TABLE}/` });
  const extension =
    builtInRegistry()
      .all('formats')
      .get(toFormat ?? 'parquet')
      ?.extensions.at(0) ?? `.${toFormat}`;
  return fileSink({ ...args, to: `${to}${TABLE}${extension}`, mode: undefined });
}

function fileSink(args: Arguments) {
  const { mode, table, schema } = args;
  const to = withFolderSlash(args.to);
  const isFolder = to.endsWith('/');
  refuse(args.key !== undefined, '--key needs a database as TO');
  refuse(args.toTable !== undefined, '--to-table needs a database as TO');
  refuse(!isFolder && mode !== undefined, '--mode needs a database as TO, or a folder, whose path ends in /');
  refuse(
    !readsTable(args) && (table ?? schema) !== undefined,
    '--table and --schema need a database side that has no --query',
  );
  const written = optionsIn(args.write, '--write');
  if (!isFolder) return file(to, args.toFormat, written);
  const { partition_by, max_file_size, ...ofFormat } = written;
  return { ...file(to, args.toFormat, ofFormat), mode, partition_by, max_file_size };
}

function tableSink(args: Arguments) {
  const { table, toTable, schema, mode } = args;
  refuse(args.toFormat !== undefined, '--to-format needs a file as TO');
  refuse(!namesSinkTable(args), 'a database needs --table or --to-table');
  const written = optionsIn(args.write, '--write');
  for (const key of ['connection_url', 'connection_url_env'])
    refuse(key in written, `--write ${key} can't be given, since TO names the database`);

  const refuseBoth = (flag: string, value: unknown, key: string) =>
    refuse(value !== undefined && key in written, `${flag} and --write ${key} set the same thing. Keep one.`);
  refuseBoth('--to-table', toTable, 'table_name');
  refuseBoth('--mode', mode, 'mode');
  refuseBoth('--key', args.key, 'key');
  // Where a table is read, --table and --schema still name that one.
  if (!readsTable(args)) {
    refuseBoth('--table', table, 'table_name');
    refuseBoth('--schema', schema, 'schema');
    refuse(
      table !== undefined && toTable !== undefined,
      '--table and --to-table both name the table to write, since no table is read. Keep one.',
    );
  }
  return {
    ...database(args.to, 'ROWMILL_TO'),
    create_table: true,
    mode,
    key: args.key?.flatMap((names) => names.split(',')),
    schema,
    table_name: toTable ?? table,
    ...written,
  };
}

function readsTable({ from, query }: FromArguments): boolean {
  return isDatabase(from) && query === undefined;
}

/** @param variable Holds the URL if the side is one. A URL may have a password, so it takes the way that a variable's would. */
function database(side: string, variable: string) {
  return { type: 'sql', connection_url_env: /^env:(.*)/s.exec(side)?.[1] ?? variable };
}

/** The options of `--read` and `--write` that are a storage's rather than the format's, by the storage's type. */
const OF_STORAGE: Readonly<Record<string, RegExp | undefined>> = {
  http: /^(auth|headers|timeout|retries|max_retry_after|accept_html|require_length)$/,
  sftp: /^(host_key|known_hosts|timeout|private_key(_env)?|passphrase_env|password_env)$/,
};

function file(path: string, type: string | undefined, options: object) {
  const storage = isWebUrl(path) ? 'http' : /^sftp(?=:\/\/)/.exec(path)?.[0];
  const those = (isOfStorage: boolean) =>
    Object.fromEntries(
      Object.entries(options).filter(
        ([key]) => (OF_STORAGE[storage ?? '']?.test(key) ?? false) === isOfStorage,
      ),
    );
  return {
    type: 'file',
    path,
    format: { ...those(false), type },
    ...(storage && { storage: { type: storage, ...those(true) } }),
  };
}

function refuse(isWrong: boolean, message: string): void {
  if (isWrong) throw usageError(message);
}

function optionsIn(given: string[] | undefined, flag: string): Record<string, OptionText> {
  const pairs = pairsIn(given, flag);
  refuse(pairs.has('type'), `${flag} takes options other than the type`);
  return Object.fromEntries([...pairs].map(([key, texts]) => [key, new OptionText(texts)]));
}
