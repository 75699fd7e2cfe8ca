import yargs, { type Argv } from 'yargs';
import own from '@rowmill/cli/package.json' with { type: 'json' };
import { codeOf, printable } from '@rowmill/core';
import { copy } from './commands/copy.js';
import { check, run, validate } from './commands/pipeline-file.js';
import { EXIT, usageError } from './exit.js';
import { LOG_LEVELS } from './output/terminal.js';

const COMMANDS = [
  'copy',
  'run',
  'check',
  'validate',
  'preview',
  'inspect',
  'init',
  'replay',
  'state',
  'version',
  'help',
];

/** Runs one command and gives its exit code. */
export async function runCommandLine(args: string[]): Promise<number> {
  try {
    return await dispatch(args);
  } catch (error) {
    if (codeOf(error) !== 'USAGE') {
      console.error('This is a bug in Rowmill. Please report it with what follows.\n', error);
      return EXIT.bug;
    }
    // yargs repeats the arguments that it refuses, and one may be a URL with a password.
    const message = (error as Error).message.replace(/[a-z][\w+.-]*:\/\/.*/gis, '<URL>');
    console.error(
      `rowmill: ${message.split('\n').map(printable).join('\n')}\nRun "rowmill help" for the commands and their options.`,
    );
    return EXIT.usage;
  }
}

async function dispatch(args: string[]): Promise<number> {
  let exitCode: number = EXIT.success;
  const exitingWith =
    <Arguments>(command: (parsed: Arguments) => Promise<number>) =>
    async (parsed: Arguments) =>
      void (exitCode = await command(parsed));

  await yargs()
    .scriptName('rowmill')
    .usage(
      'Moves tables between files and databases without changing a value or losing a row.\n\nUsage: $0 <command> [options]',
    )
    .command('copy <from> <to>', 'Copy one table, with no pipeline file', copyOptions, exitingWith(copy))
    .command(
      'run <pipeline>',
      'Run a pipeline file',
      (command) =>
        runOptions(pipelineFile(command)).option('restart', {
          type: 'boolean',
          describe: 'Forget the saved state first',
        }),
      exitingWith(run),
    )
    .command(
      'replay <pipeline>',
      'Run the dead letters again, and take out those that go through',
      (command) =>
        pipelineFile(command)
          .option('to', { ...TEXT, describe: "A new file for the rows, in place of the pipeline's sink" })
          .option('force', {
            type: 'boolean',
            describe: 'Let rows from before the latest run overwrite others',
          }),
      exitingWith(async (parsed) => (await import('./commands/again.js')).replay(parsed)),
    )
    .command(
      'state <pipeline>',
      'Show what is saved of its last run',
      pipelineFile,
      exitingWith(async (parsed) => (await import('./commands/again.js')).state(parsed)),
    )
    .command(
      'validate <pipeline>',
      'Check a pipeline file without opening any data',
      pipelineFile,
      exitingWith(validate),
    )
    .command(
      'check <pipeline>',
      'Read all the data and report every problem, without writing',
      (command) => runOptions(pipelineFile(command)),
      exitingWith(check),
    )
    .command(
      'preview <pipeline>',
      'Show the first rows as the sink would get them',
      (command) => runOptions(pipelineFile(command), 'Show this many rows, rather than 10'),
      exitingWith(async (parsed) => (await import('./commands/preview.js')).preview(parsed)),
    )
    .command(
      'inspect <from>',
      "Show a file's dialect, columns, types and first rows",
      sourceOptions,
      exitingWith(async (parsed) => (await import('./commands/inspect.js')).inspect(parsed)),
    )
    .command(
      'init <from> <to>',
      'Print a pipeline file with every guess spelled out',
      (command) => sinkOptions(sourceOptions(command)),
      exitingWith(async (parsed) => (await import('./commands/init.js')).init(parsed)),
    )
    .command('version', 'Print the version', {}, () => console.log(own.version))
    .command(
      'help [command]',
      'Show the options of a command',
      {},
      exitingWith(({ command }) => help(command as string | undefined)),
    )
    .demandCommand(1, 'a command is needed')
    .recommendCommands()
    .strict()
    .version(own.version)
    .help('help')
    .alias('help', 'h')
    .parserConfiguration({
      'parse-numbers': false,
      'parse-positional-numbers': false,
      'dot-notation': false,
      'greedy-arrays': false,
    })
    // As an ES module, yargs wraps lines in the middle of words.
    .wrap(null)
    .detectLocale(false)
    .exitProcess(false)
    .fail((message, error: Error | undefined) => {
      throw !error || error.name === 'YError' ? usageError(message ?? error?.message) : error;
    })
    .parseAsync(args);
  return exitCode;
}

function help(command?: string): Promise<number> {
  if (command !== undefined && !COMMANDS.includes(command))
    throw usageError(`the commands are ${COMMANDS.join(', ')}`);
  return dispatch(command === undefined || command === 'help' ? ['--help'] : [command, '--help']);
}

/** An option that is given twice would otherwise arrive as a list. */
function last<Value>(value: Value | Value[]): Value {
  return Array.isArray(value) ? (value.at(-1) as Value) : value;
}

const TEXT = { type: 'string', requiresArg: true, coerce: last<string> } as const;
const LIST = { type: 'string', array: true, requiresArg: true } as const;

function wholeNumber(name: string) {
  return (given: string | string[]) => {
    if (!/^\d{1,15}$/.test(last(given))) throw usageError(`--${name} must be a whole number, 0 or more`);
    return Number(last(given));
  };
}

function outputOptions<Others>(command: Argv<Others>) {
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

function runOptions<Others>(command: Argv<Others>, limit = 'Read only this many rows') {
  return command
    .option('limit', {
      type: 'string',
      requiresArg: true,
      coerce: wholeNumber('limit'),
      describe: limit,
    })
    .option('threads', {
      type: 'string',
      requiresArg: true,
      coerce: wholeNumber('threads'),
      describe: 'The most worker threads to use',
    });
}

/** Without `nargs`, yargs reads a lone `-` as an option with no value. */
function path<Others, Name extends string>(command: Argv<Others>, name: Name, describe: string) {
  return command.positional(name, { type: 'string', demandOption: true, describe }).nargs(name, 1);
}

function pipelineFile(command: Argv) {
  return outputOptions(path(command, 'pipeline', 'A YAML file')).option('param', {
    ...LIST,
    describe: "NAME=VALUE, a value for one of the file's params",
  });
}

function sourceOptions(command: Argv) {
  return runOptions(
    outputOptions(path(command, 'from', 'A file, a glob, - for standard input, a database URL or env:NAME')),
  )
    .option('from-format', {
      ...TEXT,
      describe: "csv, tsv, parquet, json, jsonl or xlsx, if the extension doesn't say",
    })
    .option('read', { ...LIST, describe: 'KEY=VALUE, an option of the input format' })
    .option('table', { ...TEXT, describe: 'The table on each database side' })
    .option('schema', { ...TEXT, describe: "That table's schema" })
    .option('query', { ...TEXT, describe: 'What to read instead of a whole table' });
}

function sinkOptions<Others>(command: Argv<Others>) {
  return path(command, 'to', 'A file, - for standard output, a database URL or env:NAME')
    .option('to-format', { ...TEXT, describe: "The output's format, if the extension doesn't say" })
    .option('write', { ...LIST, describe: 'KEY=VALUE, an option of the output format or table' })
    .option('dead-letter', { ...TEXT, describe: 'A file for the bad rows, so that the others are loaded' })
    .option('mode', { ...TEXT, describe: 'append (the default), replace or upsert' })
    .option('key', {
      ...LIST,
      describe: "The columns that an upsert matches on, and a new table's primary key",
    });
}

function copyOptions(command: Argv) {
  return sinkOptions(sourceOptions(command))
    .example('$0 copy orders.csv orders.parquet', '')
    .example('$0 copy orders.csv env:DATABASE_URL --table orders --mode upsert --key id', '')
    .example('$0 copy in.csv - --to-format csv --read encoding=windows-1252', '');
}
