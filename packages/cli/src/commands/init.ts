import { hasTag, isTypeName, looseName, nameColumns } from '@rowmill/columns/internal';
import { ValidationResult } from '@rowmill/core';
import { counted, withoutPasswords, withoutQuery } from '@rowmill/core/advanced';
import { RunResult } from '@rowmill/engine';
import { OptionText } from '@rowmill/yaml-config';
import { EXIT } from '../exit.js';
import { printMessages } from '../output/summary.js';
import { Terminal } from '../output/terminal.js';
import { type Block, blockOf, Reference, Remarked, WithTable, yamlLines } from '../output/yaml-text.js';
import { builtInRegistry } from '../plugins.js';
import {
  type CopyArguments,
  type CopyTablesArguments,
  describeCopy,
  describeTables,
  tablesToCopy,
} from './copy.js';
import { type OutputArguments, withBuilder } from './execute.js';
import { columnsOf } from './inspect.js';
import { ProfileSink, profileTables } from './profile.js';
import { forOneTable, type Selection } from './selection.js';
import { isDatabase, namesSinkTable } from './sides.js';

type Keys = Record<string, unknown>;
type Ends = Record<'source' | 'sink', Keys>;

const SHOWN_TABLES = 12;
const KEEPS_BAD_ROWS = 'keeps bad rows and loads the others';
const HEADING = [
  '# yaml-language-server: $schema=rowmill.schema.json',
  '# Save this in the current folder, since its paths start from where it is. Then:',
  '#   rowmill preview FILE   shows the first rows',
  '#   rowmill run FILE       loads them all',
  '#   rowmill schema FILE > rowmill.schema.json   lets an editor complete its keys',
];

/** Prints a pipeline file that does what `copy` would, with the options and types that were detected written out. */
export async function init(args: CopyTablesArguments): Promise<number> {
  const selection = await tablesToCopy(args);
  return selection ? initTables(args, selection) : initTable(forOneTable(args));
}

/** Prints a pipeline file with `each_table`. It declares no columns, so that it goes on working when the tables change. */
function initTables(args: CopyTablesArguments, selection: Selection): Promise<number> {
  const terminal = new Terminal(args.logLevel);
  const description = describeTables(args, selection);
  return withBuilder(args, description, terminal, async (builder, document) => {
    const tables = await builder.listTables(document, description);
    await builder.validate(document);
    const { source, sink } = document.content.each_table as Ends;
    const target = endOf(sink, (sink.path as string | undefined) ?? args.to, {}, 'DATABASE_URL');
    const names = tables.map(({ name }) => name);
    const shown = [...names.slice(0, SHOWN_TABLES), ...(names.length > SHOWN_TABLES ? ['…'] : [])];
    const each = blockOf({
      include: new Remarked(selection.include, `now ${counted(names.length, 'table')}: ${shown.join(', ')}`),
      exclude: selection.exclude,
      source: endOf(source, args.from),
      sink: new Map([...target].map(([key, value]) => [key, forEachTable(key, value)])),
    });
    const example = Object.fromEntries([[names[0], { processors: [] }]]) as Keys;
    const pipeline = blockOf({
      version: 1,
      plugins: args.plugin,
      dead_letter: new Remarked(
        args.deadLetter ?? 'rejects.jsonl',
        KEEPS_BAD_ROWS,
        args.deadLetter !== undefined,
      ),
      each_table: each,
      tables: new Remarked(example, 'merged over each_table, for that table', false),
    });
    return print(pipeline, new RunResult(new Map(), new ValidationResult()), args, terminal);
  });
}

function forEachTable(key: string, value: unknown): unknown {
  if (key === 'require_empty' && value === true)
    return new Remarked(value, 'to run it again, put mode: replace or mode: upsert in place of this');
  return key === 'path' || key === 'table_name' ? new WithTable(value as string) : value;
}

function print(pipeline: Block, result: RunResult, { json }: OutputArguments, terminal: Terminal): number {
  const lines = [...HEADING, ...yamlLines(pipeline)];
  if (lines.some((line) => withoutPasswords(line) !== line))
    terminal.print(
      "warning: a URL's password is written as ***, so the pipeline won't run until you edit it",
    );
  if (json) terminal.json({ ...result.toJSON(), pipeline: `${lines.join('\n')}\n` });
  else terminal.output(lines);
  return EXIT.success;
}

function initTable(args: CopyArguments): Promise<number> {
  const terminal = new Terminal(args.logLevel);
  // Without --table, the table in the database is named after the source file.
  const isUnnamed = !namesSinkTable(args) && isDatabase(args.to) && !isDatabase(args.from);
  const description = describeCopy(
    { ...args, table: isUnnamed ? 'unnamed' : args.table },
    { on_error: 'log_and_continue', dead_letter: undefined },
  );
  return withBuilder(args, description, terminal, async (builder, document) => {
    const profileOf = (content: Keys) =>
      profileTables(builder, { ...document, content }, { args, description, terminal, rows: 0 });
    const { source, sink, ...others } = document.content as Record<string, Keys>;
    let seen = await profileOf(document.content);
    const [{ explanation } = new ProfileSink(0)] = seen.profiles.values();
    const tables = explanation?.tables && tablesFor(explanation.tables, source, sink, isUnnamed);
    if (tables) seen = await profileOf({ ...others, tables: Object.fromEntries(tables) });
    const { result, profiles, exitCode } = seen;
    printMessages(result, terminal);
    if (exitCode !== EXIT.success) {
      if (args.json) terminal.json(result);
      return exitCode;
    }

    const keysOf = (name: string, ends: Ends) => ({
      source: endOf(ends.source, args.from, profiles.get(name)?.explanation?.options),
      columns: new Remarked(
        declarationsOf(profiles.get(name) ?? new ProfileSink(0), name, result),
        'a value that is not exactly of its type makes its row bad',
      ),
      sink: endOf(isUnnamed ? { ...ends.sink, table_name: name } : ends.sink, args.to, {}, 'DATABASE_URL'),
    });
    const { rejected } = result.rows;
    const keeps =
      rejected > 0 ? `takes ${counted(rejected, 'bad row')} that would fail the run` : KEEPS_BAD_ROWS;
    const pipeline = blockOf({
      version: 1,
      plugins: args.plugin,
      dead_letter: new Remarked(
        args.deadLetter ?? 'rejects.jsonl',
        keeps,
        rejected > 0 || args.deadLetter !== undefined,
      ),
      ...(tables
        ? {
            tables: new Remarked(
              new Map([...tables].map(([name, ends]) => [name, blockOf(keysOf(name, ends))])),
              'to link two, give a column foreign_key: table.column',
            ),
          }
        : keysOf([...profiles.keys()][0], { source, sink })),
    });
    return print(pipeline, result, args, terminal);
  });
}

/**
 * Makes a table of the pipeline for each sheet or list in the source. Each gets a destination of its own, with the
 * table's name before the file's extension or after the database table's name.
 */
function tablesFor(
  choices: ReadonlyMap<string, Keys>,
  source: Keys,
  sink: Keys,
  isUnnamed: boolean,
): Map<string, Ends> {
  const wanted = [...choices.keys()].map((name) =>
    name
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, '_')
      .replace(/^_|_$/g, ''),
  );
  const names = nameColumns(wanted, wanted.length, () => undefined);
  return new Map(
    [...choices.values()].map((options, index) => {
      const name = names[index];
      const own =
        sink.type === 'sql'
          ? { table_name: isUnnamed ? name : `${withValues(sink).table_name as string}_${name}` }
          : {
              path: (sink.path as string).replace(
                /\/$|(\.\w+)?(\.gz)?$/i,
                (extension) => `-${name}${extension}`,
              ),
            };
      return [
        name,
        {
          source: { ...source, format: { ...(source.format as Keys), ...options } },
          sink: { ...sink, ...own },
        },
      ];
    }),
  );
}

/**
 * Returns the YAML block of a source or a sink.
 * @param given The argument FROM or TO, as it was on the command line.
 * @param detected The format's options that were detected from the data.
 */
function endOf(
  { type, ...keys }: Keys,
  given: string,
  detected = {},
  urlVariable = 'SOURCE_DATABASE_URL',
): Block {
  if (type === 'sql') {
    const { connection_url_env: variable, ...others } = keys;
    if (given.startsWith('env:'))
      return blockOf({ type, connection_url_env: variable, ...withValues(others) });
    // A URL can also have its password among the options after the `?`.
    const mayHavePassword = !given.startsWith('sqlite') && /:\/\/.*:.*@|\?/s.test(given);
    const connection = mayHavePassword
      ? {
          connection_url_env: new Remarked(urlVariable, 'set this variable to the URL'),
        }
      : { connection_url: given };
    return blockOf({ type, ...connection, ...withValues(others) });
  }
  const { type: format = builtInRegistry().formatOf(given)?.name, ...options } = keys.format as Keys;
  const { path, min_age, mode, partition_by, max_file_size } = keys;
  // A folder has no single format, so no detected option is written for it. One format's options would be wrong for
  // another.
  const own = blockOf(
    format === undefined ? withValues(options) : { type: format, ...detected, ...withValues(options) },
  );
  const { type: storageType, ...ofStorage } = (keys.storage ?? {}) as Keys;
  const storage =
    Object.keys(ofStorage).length > 0 ? { type: storageType, ...withValues(ofStorage) } : undefined;
  const location =
    withoutQuery(given) === given
      ? path
      : new Remarked(new Reference('env:SOURCE_URL'), 'set this variable to the URL');
  return blockOf({
    type,
    path: location,
    storage,
    format: own,
    ...withValues({ min_age, mode, partition_by, max_file_size }),
  });
}

function withValues(options: Keys): Keys {
  return Object.fromEntries(
    Object.entries(options).map(([key, value]) => [key, value instanceof OptionText ? value.chosen : value]),
  );
}

function declarationsOf(profile: ProfileSink, table: string, { validation }: RunResult): Block {
  const columns = columnsOf(profile);
  const alike = new Map<string, number>();
  for (const { name } of columns) alike.set(looseName(name), (alike.get(looseName(name)) ?? 0) + 1);
  const isLacked = (name: string) =>
    validation.groups.some(
      ({ first }) => first.code === 'COLUMN_NOT_FOUND' && first.table === table && first.column === name,
    );
  return new Map(
    columns.map(({ name, type, why }, index) => {
      if (hasTag(profile.ranges[index].field, 'untyped')) return [name, new Remarked(type, why, false)];
      if (!isTypeName(type)) return [name, new Remarked(type, 'kept as it is', false)];
      if (alike.get(looseName(name)) !== 1 || name === '__proto__')
        return [name, new Remarked(type, "its name can't be declared", false)];
      return [name, new Remarked(isLacked(name) ? { type, optional: true } : type, why)];
    }),
  );
}
