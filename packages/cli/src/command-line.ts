import yargs from 'yargs';
import own from '@rowmill/cli/package.json' with { type: 'json' };
import { codeOf } from '@rowmill/core';
import { printable, withoutPasswords } from '@rowmill/core/advanced';
import {
  copyOptions,
  fromOptions,
  outputOptions,
  path,
  pipelineFile,
  pluginsOptions,
  reportOption,
  runFileOptions,
  runOptions,
  sinkOptions,
  sourceOptions,
  text,
  workerOptions,
} from './arguments.js';
import { copy } from './commands/copy.js';
import { check, run, validate } from './commands/pipeline-file.js';
import { diffOptions, verifyOptions } from './diff-arguments.js';
import { EXIT, usageError } from './exit.js';
import { refuseDroppedArguments, single } from './flags.js';
import { chooseLogFormat, LOG_FORMATS, printFatal } from './output/json-log.js';
import { reportBug } from './supervision.js';
import { tableOptions } from './table-arguments.js';

const COMMANDS = [
  'copy',
  'run',
  'check',
  'diff',
  'verify',
  'validate',
  'preview',
  'inspect',
  'init',
  'replay',
  'rejects',
  'state',
  'worker',
  'plugins',
  'schema',
  'completion',
  'version',
  'help',
];

/** Runs one command and gives its exit code. */
export async function runCommandLine(args: string[]): Promise<number> {
  chooseLogFormat(args);
  try {
    return await dispatch(args);
  } catch (error) {
    if (codeOf(error) !== 'USAGE') return reportBug(error);
    // yargs repeats the arguments that it refuses, and one may be a URL with a password.
    const message = withoutPasswords((error as Error).message).replace(/[a-z][\w+.-]*:\/\/.*/gis, '<URL>');
    printFatal(
      `rowmill: ${message.split('\n').map(printable).join('\n')}\nRun "rowmill help" for the commands and their options.`,
    );
    return EXIT.usage;
  }
}

async function dispatch(args: string[]): Promise<number> {
  // The command runs once parsing is over, since yargs renders all its help before it waits for a handler.
  let chosen = (): Promise<number> => Promise.resolve(EXIT.success);
  const exitingWith =
    <Arguments>(command: (parsed: Arguments) => Promise<number>) =>
    (parsed: Arguments) =>
      void (chosen = () => command(parsed));

  await yargs()
    .scriptName('rowmill')
    .usage(
      'Moves tables between files and databases without changing a value or losing a row.\n\nUsage: $0 <command> [options]',
    )
    .command(
      'copy <from> <to>',
      'Copy one table or many, with no pipeline file',
      copyOptions,
      exitingWith(copy),
    )
    .command(
      'run <pipeline>',
      'Run a pipeline file',
      runFileOptions,
      exitingWith(async ({ queue, ...parsed }) =>
        queue === undefined
          ? run(parsed)
          : (await import('./commands/queue.js')).runOnWorkers({ ...parsed, queue }),
      ),
    )
    .command(
      'worker <pipeline>',
      'Serve the runs of a pipeline that are started with --queue',
      workerOptions,
      exitingWith(async (parsed) => (await import('./commands/queue.js')).worker(parsed)),
    )
    .command(
      'replay <pipeline>',
      'Run the dead letters again, and take out those that go through',
      (command) =>
        pipelineFile(command)
          .option('to', text('to', "A new file for the rows, in place of the pipeline's sink"))
          .option('table', text('table', 'The one table to replay, if the pipeline has several'))
          .option('force', {
            type: 'boolean',
            describe: 'Let rows from before the latest run overwrite others',
          })
          .conflicts('to', 'force'),
      exitingWith(async (parsed) => (await import('./commands/replay.js')).replay(parsed)),
    )
    .command(
      'rejects <pipeline>',
      'Write the dead letters as a file to fix and send back',
      (command) =>
        pipelineFile(command)
          .option('to', { ...text('to', 'The file to write, such as fix.xlsx'), demandOption: true })
          .option('table', text('table', 'The table whose rows to write, if several have dead letters')),
      exitingWith(async (parsed) => (await import('./commands/rejects.js')).rejects(parsed)),
    )
    .command(
      'state <pipeline>',
      'Show its saved state and its last runs',
      pipelineFile,
      exitingWith(async (parsed) => (await import('./commands/state.js')).state(parsed)),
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
      (command) => reportOption(runOptions(pipelineFile(command))),
      exitingWith(check),
    )
    .command(
      'diff <from> <to>',
      'Compare two tables by value, and exit with 5 if they differ',
      diffOptions,
      exitingWith(async (parsed) => (await import('./commands/diff.js')).diff(parsed)),
    )
    .command(
      'verify <pipeline>',
      'Compare what a pipeline would write with what its sinks hold',
      verifyOptions,
      exitingWith(async (parsed) => (await import('./commands/verify.js')).verify(parsed)),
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
      (command) => sinkOptions(tableOptions(fromOptions(command))),
      exitingWith(async (parsed) => (await import('./commands/init.js')).init(parsed)),
    )
    .command('plugins', 'List plugins, or start a new one', (plugins) =>
      plugins
        .command(
          'list [pipeline]',
          "List the built-in plugins, and a pipeline file's",
          pluginsOptions,
          exitingWith(async (parsed) => (await import('./commands/plugins.js')).listPlugins(parsed)),
        )
        .command(
          'new <name>',
          'Make a TypeScript package for a plugin',
          (command) => outputOptions(path(command, 'name', "The package's name")),
          exitingWith(async (parsed) => (await import('./commands/new-plugin.js')).newPlugin(parsed)),
        )
        .demandCommand(1, 'plugins needs list or new'),
    )
    .command(
      'schema [pipeline]',
      'Print the JSON Schema of pipeline files',
      pluginsOptions,
      exitingWith(async (parsed) => (await import('./commands/plugins.js')).printSchema(parsed)),
    )
    .completion('completion', 'Print a completion script for bash or zsh')
    .command('version', 'Print the version', {}, () => console.log(own.version))
    .command(
      'help [command]',
      'Show the options of a command',
      {},
      exitingWith(({ command }) => help(command as string | undefined)),
    )
    .option('log-format', {
      choices: LOG_FORMATS,
      requiresArg: true,
      coerce: (given: string | string[]) => single('log-format', given),
      describe: 'With json, each line on standard error is an object with its time',
    })
    .demandCommand(1, 'a command is needed')
    .recommendCommands()
    .strict()
    .middleware(({ _: [command] }) => refuseDroppedArguments(args, String(command)), true)
    .version(own.version)
    .help('help')
    .alias('help', 'h')
    .parserConfiguration({
      'parse-numbers': false,
      'parse-positional-numbers': false,
      'dot-notation': false,
      'greedy-arrays': false,
    })
    // Wrapping is off, because the ES module build of yargs wraps lines in the middle of words.
    .wrap(null)
    .detectLocale(false)
    .exitProcess(false)
    .fail((message, error: Error | undefined) => {
      throw !error || error.name === 'YError' ? usageError(message ?? error?.message) : error;
    })
    .parseAsync(args);
  return chosen();
}

function help(command?: string): Promise<number> {
  if (command !== undefined && !COMMANDS.includes(command))
    throw usageError(`the commands are ${COMMANDS.join(', ')}`);
  return dispatch(command === undefined || command === 'help' ? ['--help'] : [command, '--help']);
}
