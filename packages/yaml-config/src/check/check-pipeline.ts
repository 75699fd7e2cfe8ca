import * as z from 'zod';
import type { DeadLetterStore, Processor, Registry, Sink, Source } from '@rowmill/core';
import type { KeyPath, Workspace } from '@rowmill/core/advanced';
import { type ColumnOptions, foreignKeyOptions } from '@rowmill/schema';
import type { ExpandedDocument } from '../each-table/expanded-document.js';
import { isMapping, type Mapping } from '../mapping.js';
import { checkColumns, inFileOrder } from './check-columns.js';
import { checkOptions, type Complain } from './check-options.js';
import { ComponentChecker, type Planned } from './component-checker.js';

const component = z.unknown().nonoptional();

export const tableKeys = z.strictObject({
  source: component,
  columns: z
    .record(z.string(), z.unknown())
    .optional()
    .describe('Each declared column with its type or its properties'),
  extra_columns: z
    .enum(['keep', 'drop', 'fail'])
    .default('keep')
    .describe('What happens to the columns that are not declared'),
  foreign_keys: z.array(foreignKeyOptions).default([]).describe('Keys that may have several columns'),
  validators: z.array(z.string()).default([]).describe('Record validators, each as module:export'),
  processors: z.array(z.unknown()).default([]),
  sink: z.unknown().optional(),
});

const patterns = z.union([
  z
    .string()
    .min(1)
    .transform((pattern) => [pattern]),
  z.array(z.string().min(1)),
]);

/** The keys that `each_table` has beside those of a table. */
export const choiceKeys = z.object({
  include: patterns
    .refine((given) => given.length > 0, 'must not be empty')
    .optional()
    .describe('The names or patterns of the tables to take. By default, all'),
  exclude: patterns.optional().describe('The names or patterns of the tables to leave out'),
});

export const runKeys = z
  .strictObject({
    version: z.literal(1),
    name: z.string().min(1).optional().describe('Identifies its saved state and its lock'),
    plugins: z
      .array(z.string().min(1))
      .optional()
      .describe('Packages or local modules whose components it uses'),
    checkpoint: z.boolean().default(false).describe('Whether a run that stops is resumed by the next'),
    params: z
      .record(z.string().regex(/^\w+$/), z.union([z.string(), z.number(), z.bigint(), z.boolean(), z.null()]))
      .optional()
      .describe('Names for --param, with their defaults'),
    each_table: z.unknown().optional().describe('The keys of a table, for each one that its source lists'),
    tables: z
      .record(z.string(), z.unknown())
      .refine((tables) => Object.keys(tables).length > 0, 'must not be empty')
      .optional()
      .describe('Several tables, each with the keys of one'),
    cascade: z
      .boolean()
      .default(false)
      .describe('Whether rows that break a foreign key are dropped, with what follows from that'),
    dead_letter: z
      .unknown()
      .optional()
      .describe('Where rejected rows are kept: a path, or a mapping with one'),
    on_error: z
      .enum(['fail', 'log_and_continue', 'dead_letter'])
      .optional()
      .describe('What a bad row does to the run'),
    halt_on: z
      .enum(['warning', 'error', 'critical'])
      .default('critical')
      .describe('The least severe message that fails the run'),
    batch_size: z.int().min(1).optional().describe('The most rows in a batch'),
  })
  .refine(
    ({ on_error, dead_letter }) => !on_error || (on_error === 'dead_letter') === (dead_letter !== undefined),
    {
      path: ['on_error'],
      message: 'must be left out with a dead letter, which is set by giving dead_letter a path',
    },
  );

const loneTableKeys = runKeys.safeExtend({ ...tableKeys.shape, sink: component });

/** One table of a pipeline's description, with its components checked but not yet built. */
export interface PlannedTable {
  /**
   * The table's key under `tables`. It is undefined in a pipeline without `tables`, whose table is named after its
   * source.
   */
  readonly name?: string;
  readonly path: KeyPath;
  readonly settings: z.output<typeof tableKeys>;
  readonly source: Planned<Source>;
  readonly columns: [string, ColumnOptions][];
  readonly processors: readonly Planned<Processor>[];
  readonly sink?: Planned<Sink>;
}

/** A pipeline's description, with its settings and components checked but nothing built yet. */
export interface PipelinePlan {
  readonly settings: z.output<typeof runKeys>;
  readonly tables: readonly PlannedTable[];
  readonly deadLetter?: Planned<DeadLetterStore>;
  readonly workspace?: Planned<Workspace>;
}

/**
 * Checks a pipeline's description, and reports every problem. The plan that it returns is incomplete if there was any.
 */
export function checkPipeline(
  document: ExpandedDocument,
  registry: Registry,
  complain: Complain,
): PipelinePlan {
  const { content, expansion } = document;
  const checker = new ComponentChecker(registry, complain);
  const checkTable = (
    { source, sink, processors, columns }: Mapping,
    path: KeyPath,
    settings: unknown,
    name?: string,
  ) => ({
    name,
    path,
    settings,
    source:
      source !== undefined &&
      checker.check(registry.all('sources'), source, [...path, 'source'], 'reader', expansion && name),
    columns: checkColumns(columns, [...path, 'columns'], document, complain),
    processors: (Array.isArray(processors) ? processors : []).map((processor, index) =>
      checker.check(registry.all('processors'), processor, [...path, 'processors', index]),
    ),
    sink:
      sink === undefined
        ? undefined
        : checker.check(registry.all('sinks'), sink, [...path, 'sink'], 'writer', expansion && name),
  });

  const { tables, dead_letter: deadLetter } = content;
  const misplaced =
    tables === undefined ? [] : Object.keys(content).filter((key) => Object.hasOwn(tableKeys.shape, key));
  const home = expansion ? 'Move it under each_table, or under tables.' : 'Move it there, under tables.';
  for (const key of misplaced) complain([key], `belongs to one table. ${home}`);
  const own = Object.fromEntries(Object.entries(content).filter(([key]) => !misplaced.includes(key)));
  const settings = checkOptions(tables === undefined ? loneTableKeys : runKeys, own, [], [], complain);
  const described = isMapping(tables) ? tables : {};
  const entries =
    expansion?.names.map((name): [string, unknown] => [name, described[name]]) ??
    inFileOrder(Object.entries(described), ['tables'], document);
  const named = entries.flatMap(([name, table]) => {
    const path = ['tables', name];
    if (isMapping(table))
      return checkTable(table, path, checkOptions(tableKeys, table, path, [], complain), name);
    complain(path, 'must be a mapping with a source');
    return [];
  });

  const deadLetterKeys = { type: 'file', ...(isMapping(deadLetter) ? deadLetter : { path: deadLetter }) };
  const workspaces = registry.all('workspaces');
  return {
    settings,
    tables: tables === undefined ? [checkTable(content, [], settings)] : named,
    deadLetter:
      deadLetter === undefined
        ? undefined
        : checker.check(registry.all('deadLetters'), deadLetterKeys, ['dead_letter']),
    workspace: workspaces.has('local') ? checker.check(workspaces, { type: 'local' }, []) : undefined,
  } as PipelinePlan;
}
