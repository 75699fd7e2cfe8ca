import type { Argv } from 'yargs';
import type { LogLevel } from '@rowmill/core';
import { usageError } from './exit.js';
import { single } from './flags.js';
import { LOG_LEVELS } from './output/terminal.js';
import { tableOptions } from './table-arguments.js';

/** Defines an option that takes one string, and is refused if it is repeated with another. */
export function text(name: string, describe: string) {
  const coerce = (given: string | string[]) => single(name, given);
  return { type: 'string', requiresArg: true, coerce, describe } as const;
}

const LIST = { type: 'string', array: true, requiresArg: true } as const;

const PLUGIN = { ...LIST, describe: 'A package or a module with more components' } as const;

function wholeNumber(name: string, describe: string) {
  const coerce = (given: string | string[]) => {
    const digits = single(name, given);
    if (!/^\d{1,15}$/.test(digits)) throw usageError(`--${name} must be a whole number, 0 or more`);
    return Number(digits);
  };
  return { ...text(name, describe), coerce };
}

export function outputOptions<Others>(command: Argv<Others>) {
  return command
    .option('json', { type: 'boolean', describe: 'Print the result as JSON on standard output' })
    .option('log-level', {
      choices: LOG_LEVELS,
      default: 'warning' as const,
      requiresArg: true,
      coerce: (given: LogLevel | LogLevel[]) => single('log-level', given),
      describe: 'The least severe messages to print',
    });
}

export function threadsOption<Others>(command: Argv<Others>) {
  return command.option('threads', wholeNumber('threads', 'The most worker threads to use'));
}

export function runOptions<Others>(command: Argv<Others>, limit = 'Read only this many rows') {
  return threadsOption(command.option('limit', wholeNumber('limit', limit)));
}

/**
 * Defines a positional argument that is a path. It sets `nargs`, or yargs would read a lone `-` as an option with no
 * value.
 */
export function path<Others, Name extends string>(command: Argv<Others>, name: Name, describe: string) {
  return command.positional(name, { type: 'string', demandOption: true, describe }).nargs(name, 1);
}

export function pipelineFile(command: Argv) {
  return outputOptions(path(command, 'pipeline', 'A YAML file')).option('param', {
    ...LIST,
    describe: "NAME=VALUE, a value for one of the file's params",
  });
}

function queueOption<Others>(command: Argv<Others>) {
  // The URL itself is not accepted, since its password would show in every list of processes.
  const coerce = (given: string | string[]) => {
    const name = /^env:(\w+)$/.exec(single('queue', given))?.[1];
    if (!name) throw usageError('--queue must be env:NAME, where the variable NAME has a Redis URL');
    return name;
  };
  return command.option('queue', {
    ...text('queue', "env:NAME, the variable with the URL of the workers' Redis"),
    coerce,
  });
}

export function runFileOptions(command: Argv) {
  return queueOption(reportOption(runOptions(pipelineFile(command))))
    .option('restart', { type: 'boolean', describe: 'Forget the saved state first' })
    .option('source-moved', {
      type: 'boolean',
      describe: 'The source is the database that the saved state is about, although it has moved',
    })
    .option('wait', wholeNumber('wait', 'The seconds to go without a worker or Redis, rather than 600'))
    .conflicts('queue', ['limit', 'report'])
    .implies('wait', 'queue');
}

export function workerOptions(command: Argv) {
  return queueOption(threadsOption(pipelineFile(command))).demandOption('queue');
}

export function reportOption<Others>(command: Argv<Others>) {
  // Requiring the extension keeps a mistyped command from overwriting a data file with the report.
  const coerce = (given: string | string[]) => {
    const file = single('report', given);
    if (/^[a-z][\w+.-]+:\/\//i.test(file)) throw usageError('--report must be a file on this machine');
    if (!/\.html?$/i.test(file)) throw usageError('--report must end in .html');
    return file;
  };
  return command.option('report', {
    ...text('report', 'FILE.html, a page for whoever supplied the data'),
    coerce,
  });
}

export function pluginsOptions(command: Argv) {
  return outputOptions(
    command.positional('pipeline', { type: 'string', describe: 'A YAML file, for its plugins' }),
  )
    .option('plugin', PLUGIN)
    .conflicts('plugin', 'pipeline');
}

export function sourceOptions(command: Argv) {
  return fromOptions(command).option('table', text('table', 'The table to read'));
}

export function fromOptions(command: Argv) {
  return runOptions(
    outputOptions(
      path(
        command,
        'from',
        'A file, a glob or a folder/ by path or URL, - for standard input, a database URL or env:NAME',
      ),
    ),
  )
    .option('plugin', PLUGIN)
    .option(
      'from-format',
      text('from-format', "csv, tsv, parquet, json, jsonl, xlsx or arrow, if the extension doesn't say"),
    )
    .option('read', { ...LIST, describe: 'KEY=VALUE, an option of the input format' })
    .option('schema', text('schema', "The table's schema"))
    .option('query', text('query', 'What to read instead of a whole table'));
}

export function sinkOptions<Others>(command: Argv<Others>) {
  return path(
    command,
    'to',
    'A file or a folder/ by path or URL, - for standard output, a database URL or env:NAME',
  )
    .option('to-format', text('to-format', "The output's format, if the extension doesn't say"))
    .option('to-table', text('to-table', 'The table to write, if it is not the one that --table names'))
    .option('write', { ...LIST, describe: 'KEY=VALUE, an option of the output format or table' })
    .option('dead-letter', text('dead-letter', 'A file for the bad rows, so that the others are loaded'))
    .option(
      'mode',
      text(
        'mode',
        'For a table: append (the default), replace, upsert, sync, history or replace_partitions. For a folder: append, replace or replace_partitions',
      ),
    )
    .option('key', {
      ...LIST,
      describe: "The columns that upsert, sync and history match on, and a new table's primary key",
    });
}

export function copyOptions(command: Argv) {
  return sinkOptions(tableOptions(fromOptions(command)))
    .describe('query', 'What to read instead of a whole table. It sees a file as the table source')
    .option('where', text('where', 'An SQL condition for the rows to copy'))
    .option('columns', { ...LIST, describe: 'The columns to copy, in order' })
    .example('$0 copy orders.csv orders.parquet', '')
    .example('$0 copy orders.csv env:DATABASE_URL --table orders --mode upsert --key id', '')
    .example('$0 copy sqlite:shop.db env:DATABASE_URL --all-tables', '')
    .example('$0 copy in.csv - --to-format csv --read encoding=windows-1252', '');
}
