import type { Argv } from 'yargs';

/** Adds the options that choose several tables. `--table` is a text if it is given once, and otherwise a list. */
export function tableOptions<Others>(command: Argv<Others>) {
  const coerce = (given: string | string[]) => {
    const names = [...new Set([given].flat())];
    return names.length === 1 ? names[0] : names;
  };
  return command
    .option('table', {
      type: 'string',
      requiresArg: true,
      coerce,
      describe: "The table on each database side. For several, repeat it, or give a pattern such as 'app_*'",
    })
    .option('all-tables', {
      type: 'boolean',
      describe: 'Take every table of a database, a workbook or a folder',
    })
    .option('exclude', {
      type: 'string',
      array: true,
      requiresArg: true,
      describe: 'A table or a pattern to leave out',
    });
}
