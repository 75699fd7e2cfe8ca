import type { Argv } from 'yargs';
import { outputOptions, path, pipelineFile, text, threadsOption } from './arguments.js';
import { tableOptions } from './table-arguments.js';

const list = (describe: string) => ({ type: 'string', array: true, requiresArg: true, describe }) as const;

function comparisonOptions<Others>(command: Argv<Others>) {
  return threadsOption(command)
    .option('key', list('The columns that pair rows, rather than the primary key'))
    .option('out', text('out', 'A file for all the rows that differ, or - for standard output'))
    .option('out-format', text('out-format', "That file's format, if the extension doesn't say"))
    .implies('out-format', 'out');
}

export function diffOptions(command: Argv) {
  const a = path(
    command,
    'from',
    'A: a file, a glob or a folder/ by path or URL, - for standard input, a database URL or env:NAME',
  );
  return comparisonOptions(tableOptions(outputOptions(path(a, 'to', 'B: any of the same'))))
    .option('to-table', text('to-table', "B's table, if it is not the one that --table names"))
    .option('schema', text('schema', "The table's schema on each database side"))
    .option('to-schema', text('to-schema', "B's schema, if it is another"))
    .option('query', text('query', 'What to read from A instead of a whole table'))
    .option('to-query', text('to-query', 'The same for B'))
    .option('from-format', text('from-format', "A's format, if the extension doesn't say"))
    .option('to-format', text('to-format', 'The same for B'))
    .option('read', list('KEY=VALUE, an option of the format of each file that is not Parquet or Arrow'))
    .option('from-read', list('KEY=VALUE, an option for reading only A'))
    .option('to-read', list('The same for B'))
    .option('time-zone', text('time-zone', 'The zone of the times that have no offset, such as UTC'))
    .option('plugin', list('A package or a module with more components'))
    .example('$0 diff orders.csv orders.parquet --key id', '')
    .example('$0 diff sqlite:shop.db env:DATABASE_URL --all-tables --out differences.csv', '');
}

export function verifyOptions(command: Argv) {
  return comparisonOptions(pipelineFile(command));
}
