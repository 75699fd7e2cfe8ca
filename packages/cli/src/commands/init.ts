import { hasMark, isTypeName, looseName } from '@rowmill/columns';
import { counted } from '@rowmill/core';
import type { RunResult } from '@rowmill/engine';
import { OptionText } from '@rowmill/yaml-config';
import { EXIT } from '../exit.js';
import { printMessages } from '../output/summary.js';
import { Terminal } from '../output/terminal.js';
import { type Block, blockOf, Remarked, yamlLines } from '../output/yaml-text.js';
import { builtInRegistry } from '../plugins.js';
import { type CopyArguments, describeCopy } from './copy.js';
import { withBuilder } from './execute.js';
import { columnsOf } from './inspect.js';
import { Look, lookAt } from './look.js';

type Keys = Record<string, unknown>;

const HEADING = [
  '# Save this in the current folder, since its paths start from where it is. Then:',
  '#   rowmill preview FILE   shows the first rows',
  '#   rowmill run FILE       loads them all',
];

/** Prints the pipeline file that does what `copy` would, with what was guessed from the source spelled out. */
export function init(args: CopyArguments): Promise<number> {
  const terminal = new Terminal(args.logLevel);
  const description = describeCopy(args, { on_error: 'log_and_continue', dead_letter: undefined });
  return withBuilder({ ...args, json: false }, description, terminal, async (builder, document) => {
    const { result, looks, exitCode } = await lookAt(builder, document, {
      args,
      description,
      terminal,
      rows: 0,
    });
    printMessages(result, terminal);
    if (exitCode !== EXIT.success) return exitCode;

    const [look = new Look(0)] = looks.values();
    const params = new Map<string, unknown>();
    const { source, sink } = document.content as Record<string, Keys>;
    const { rejected } = result.rows;
    const keeps =
      rejected > 0
        ? `takes ${counted(rejected, 'bad row')} that would fail the run`
        : 'keeps bad rows and loads the others';
    const pipeline = blockOf({
      version: 1,
      params,
      source: endOf(source, args.from, 'from', params, look.explanation?.options),
      columns: new Remarked(
        declarationsOf(look, result),
        'a value that is not exactly of its type makes its row bad',
      ),
      dead_letter: new Remarked(
        args.deadLetter ?? 'rejects.jsonl',
        keeps,
        rejected > 0 || args.deadLetter !== undefined,
      ),
      sink: endOf(sink, args.to, 'to', params),
    });
    terminal.output([...HEADING, ...yamlLines(pipeline)]);
    return EXIT.success;
  });
}

/** @param given As it was on the command line. */
function endOf(
  { type, ...keys }: Keys,
  given: string,
  side: 'from' | 'to',
  params: Map<string, unknown>,
  guesses = {},
): Block {
  if (type === 'sql') {
    const { connection_url_env: variable, ...others } = keys;
    if (given.startsWith('env:'))
      return blockOf({ type, connection_url_env: variable, ...withValues(others) });
    // A password may be among the options after the `?` too.
    const mayHavePassword = !given.startsWith('sqlite') && /:\/\/.*:.*@|\?/s.test(given);
    const connection = mayHavePassword
      ? {
          connection_url_env: new Remarked(
            side === 'from' ? 'SOURCE_DATABASE_URL' : 'DATABASE_URL',
            'set this variable to the URL',
          ),
        }
      : { connection_url: given };
    return blockOf({ type, ...connection, ...withValues(others) });
  }
  const { type: format = builtInRegistry().formatOf(given)?.name, ...options } = keys.format as Keys;
  // In a path, `${` would start a param, but not in a param's value.
  if (given.includes('${')) params.set(side, given);
  return blockOf({
    type,
    path: params.has(side) ? `\${${side}}` : given,
    format: blockOf({ type: format, ...guesses, ...withValues(options) }),
  });
}

function withValues(options: Keys): Keys {
  return Object.fromEntries(
    Object.entries(options).map(([key, value]) => [key, value instanceof OptionText ? value.chosen : value]),
  );
}

function declarationsOf(look: Look, { validation }: RunResult): Block {
  const columns = columnsOf(look);
  const alike = new Map<string, number>();
  for (const { name } of columns) alike.set(looseName(name), (alike.get(looseName(name)) ?? 0) + 1);
  const isLacked = (name: string) =>
    validation.groups.some(({ first }) => first.code === 'COLUMN_NOT_FOUND' && first.column === name);
  return new Map(
    columns.map(({ name, type, why }, index) => {
      if (hasMark(look.ranges[index].field, 'untyped')) return [name, new Remarked(type, why, false)];
      if (!isTypeName(type)) return [name, new Remarked(type, 'kept as it is', false)];
      if (alike.get(looseName(name)) !== 1 || name === '__proto__')
        return [name, new Remarked(type, "its name can't be declared", false)];
      return [name, new Remarked(isLacked(name) ? { type, optional: true } : type, why)];
    }),
  );
}
