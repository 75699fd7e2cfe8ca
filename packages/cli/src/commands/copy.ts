import type { KeyPath } from '@rowmill/core';
import { type ConfigProblem, OptionText } from '@rowmill/yaml-config';
import { usageError } from '../exit.js';
import { type Description, execute, type RunArguments } from './execute.js';
import { pairsIn } from './pairs.js';

export interface SourceArguments extends RunArguments {
  readonly from: string;
  readonly plugin?: string[];
  readonly fromFormat?: string;
  readonly read?: string[];
  readonly table?: string;
  readonly schema?: string;
  readonly query?: string;
}

export interface CopyArguments extends SourceArguments {
  readonly to: string;
  readonly toFormat?: string;
  readonly write?: string[];
  readonly deadLetter?: string;
  readonly mode?: string;
  readonly key?: string[];
}

/** For a command that builds no sink. */
export const TO_NOWHERE = { to: '-', toFormat: 'csv' };

const DATABASE = /^(env|postgres(ql)?|mysql|mariadb|sqlite)(\+\w+)?:/;

/** The keys that flags stand for. */
const FLAGS: Record<string, string | undefined> = {
  table_name: '--table',
  schema: '--schema',
  query: '--query',
  mode: '--mode',
  key: '--key',
};

export function isDatabase(side: string): boolean {
  return DATABASE.test(side);
}

export function copy(args: CopyArguments): Promise<number> {
  return execute(args, describeCopy(args));
}

/** A pipeline with no file: the arguments become its description, and are checked like any other. */
export function describeCopy(args: CopyArguments, otherKeys = {}): Description & { readsFile: boolean } {
  const { from, to, table, schema, query, mode } = args;
  const [reads, writes] = [isDatabase(from), isDatabase(to)];
  refuse(!reads && query !== undefined, '--query needs a database as FROM');
  const isFolder = !writes && to.endsWith('/');
  refuse(!writes && args.key !== undefined, '--key needs a database as TO');
  refuse(
    !writes && !isFolder && mode !== undefined,
    '--mode needs a database as TO, or a folder, whose path ends in /',
  );
  const needsTable = writes || (reads && query === undefined);
  refuse(needsTable && table === undefined, `a database needs --table${writes ? '' : ' or --query'}`);
  refuse(
    !needsTable && (table ?? schema) !== undefined,
    '--table and --schema need a database side that has no --query',
  );
  refuse(
    reads && (args.fromFormat ?? args.read) !== undefined,
    '--from-format and --read need a file as FROM',
  );
  refuse(writes && args.toFormat !== undefined, '--to-format needs a file as TO');

  // A URL on the command line may hold a password, so it takes the way that a variable's would.
  const environment = { ...process.env, ROWMILL_FROM: from, ROWMILL_TO: to };
  const database = (side: string, variable: string) => ({
    type: 'sql',
    connection_url_env: /^env:(.*)/s.exec(side)?.[1] ?? variable,
  });
  const file = (path: string, type: string | undefined, options: object) => ({
    type: 'file',
    path,
    format: { ...options, type },
  });
  const key = args.key?.flatMap((names) => names.split(','));
  const written = optionsIn(args.write, '--write');
  const { partition_by, max_file_size, ...others } = written;
  const ofFormat = isFolder ? others : written;
  const content = {
    version: 1,
    plugins: args.plugin,
    dead_letter: args.deadLetter,
    ...otherKeys,
    source: reads
      ? {
          ...database(from, 'ROWMILL_FROM'),
          ...(query === undefined ? { table_name: table, schema } : { query }),
        }
      : file(from, args.fromFormat, optionsIn(args.read, '--read')),
    sink: writes
      ? {
          create_table: true,
          mode,
          key,
          schema,
          ...written,
          ...database(to, 'ROWMILL_TO'),
          table_name: table,
        }
      : { ...file(to, args.toFormat, ofFormat), ...(isFolder && { mode, partition_by, max_file_size }) },
  };
  return {
    readsFile: !reads,
    load: () => Promise.resolve({ content, folder: process.cwd(), isLiteral: true }),
    wordProblem: ({ path, message }: ConfigProblem) => `${argumentFor(path)}: ${message}`,
    environment,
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

function argumentFor([end, key, option]: KeyPath): string {
  if (end === 'plugins') return '--plugin';
  if (end === 'dead_letter') return '--dead-letter';
  const [side, optionFlag] = end === 'source' ? ['from', '--read'] : ['to', '--write'];
  if (key === 'format')
    return option === undefined || option === 'type' ? `--${side}-format` : `${optionFlag} ${option}`;
  if (key === undefined || key === 'path' || key === 'connection_url_env') return side.toUpperCase();
  return FLAGS[key] ?? `${optionFlag} ${key}`;
}
