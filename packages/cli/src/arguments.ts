import type { Argv } from 'yargs';
import { usageError } from './exit.js';
import { LOG_LEVELS } from './output/terminal.js';

/** An option that is given twice would otherwise arrive as a list. */
function last<Value>(value: Value | Value[]): Value {
  return Array.isArray(value) ? (value.at(-1) as Value) : value;
}

export const TEXT = { type: 'string', requiresArg: true, coerce: last<string> } as const;
const LIST = { type: 'string', array: true, requiresArg: true } as const;

const PLUGIN = { ...LIST, describe: 'A package or a module with more components' } as const;

function wholeNumber(name: string) {
  return (given: string | string[]) => {
    if (!/^\d{1,15}$/.test(last(given))) throw usageError(`--${name} must be a whole number, 0 or more`);
    return Number(last(given));
  };
}

export function outputOptions<Others>(command: Argv<Others>) {
  return command
    .option('json', { type: 'boolean', describe: 'Print the result as JSON on standard output' })
    .option('log-level', {
      choices: LOG_LEVELS,
      default: 'warning' as const,
      requiresArg: true,
      coerce: last<(typeof LOG_LEVELS)[number]>,
      describe: 'The least severe messages to print',
    });
}

function threadsOption<Others>(command: Argv<Others>) {
  return command.option('threads', {
    ...TEXT,
    coerce: wholeNumber('threads'),
    describe: 'The most worker threads to use',
  });
}

export function runOptions<Others>(command: Argv<Others>, limit = 'Read only this many rows') {
  return threadsOption(command.option('limit', { ...TEXT, coerce: wholeNumber('limit'), describe: limit }));
}

/** Without `nargs`, yargs reads a lone `-` as an option with no value. */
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
  // A URL here would show its password in every list of processes.
  const coerce = (given: string | string[]) => {
    const name = /^env:(\w+)$/.exec(last(given))?.[1];
    if (!name) throw usageError('--queue must be env:NAME, where the variable NAME has a Redis URL');
    return name;
  };
  return command.option('queue', {
    ...TEXT,
    coerce,
    describe: "env:NAME, the variable with the URL of the workers' Redis",
  });
}

export function runFileOptions(command: Argv) {
  return queueOption(reportOption(runOptions(pipelineFile(command))))
    .option('restart', { type: 'boolean', describe: 'Forget the saved state first' })
    .option('wait', {
      ...TEXT,
      coerce: wholeNumber('wait'),
      describe: 'The seconds to go without a worker or Redis, rather than 600',
    })
    .conflicts('queue', ['limit', 'report'])
    .implies('wait', 'queue');
}

export function workerOptions(command: Argv) {
  return queueOption(threadsOption(pipelineFile(command))).demandOption('queue');
}

export function reportOption<Others>(command: Argv<Others>) {
  // The extension keeps a slip from overwriting the data.
  const coerce = (given: string | string[]) => {
    if (!/\.html?$/i.test(last(given))) throw usageError('--report must end in .html');
    return last(given);
  };
  return command.option('report', {
    ...TEXT,
    coerce,
    describe: 'FILE.html, a page for whoever supplied the data',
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
  return runOptions(
    outputOptions(
      path(command, 'from', 'A file, a glob, a folder/, - for standard input, a database URL or env:NAME'),
    ),
  )
    .option('plugin', PLUGIN)
    .option('from-format', {
      ...TEXT,
      describe: "csv, tsv, parquet, json, jsonl or xlsx, if the extension doesn't say",
    })
    .option('read', { ...LIST, describe: 'KEY=VALUE, an option of the input format' })
    .option('table', { ...TEXT, describe: 'The table on each database side' })
    .option('schema', { ...TEXT, describe: "That table's schema" })
    .option('query', { ...TEXT, describe: 'What to read instead of a whole table' });
}

export function sinkOptions<Others>(command: Argv<Others>) {
  return path(command, 'to', 'A file, a folder/, - for standard output, a database URL or env:NAME')
    .option('to-format', { ...TEXT, describe: "The output's format, if the extension doesn't say" })
    .option('write', { ...LIST, describe: 'KEY=VALUE, an option of the output format or table' })
    .option('dead-letter', { ...TEXT, describe: 'A file for the bad rows, so that the others are loaded' })
    .option('mode', {
      ...TEXT,
      describe:
        'For a table: append (the default), replace or upsert. For a folder: append, replace or replace_partitions',
    })
    .option('key', {
      ...LIST,
      describe: "The columns that an upsert matches on, and a new table's primary key",
    });
}

export function copyOptions(command: Argv) {
  return sinkOptions(sourceOptions(command))
    .example('$0 copy orders.csv orders.parquet', '')
    .example('$0 copy orders.csv env:DATABASE_URL --table orders --mode upsert --key id', '')
    .example('$0 copy in.csv - --to-format csv --read encoding=windows-1252', '');
}
