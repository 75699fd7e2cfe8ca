import * as z from 'zod';
import { isTimeZone } from '@rowmill/columns/internal';
import { type CheckedOptionsOf, type OptionsOf, durationOption, secondsIn } from '@rowmill/core/advanced';
import { hasPassword, problemWithUrl } from './connect/url.js';
import type { Dialect } from './dialect.js';
import { checkModeKeys } from './sink/modes/mode-keys.js';

const name = z.string().min(1);

const connection = {
  connection_url_env: z
    .string()
    .regex(/^[A-Za-z_]\w*$/, 'must be the name of an environment variable')
    .optional()
    .describe('The environment variable that holds the URL'),
  connection_url: z
    .string()
    .superRefine((url, context) => {
      const message = hasPassword(url)
        ? 'must not hold a password. Put the URL in a variable, and name that in connection_url_env.'
        : problemWithUrl(url);
      if (message) context.addIssue({ code: 'custom', message });
    })
    .optional()
    .describe('A URL with no password'),
};

/** A check for `refine` that also runs when other keys are wrong, so that all problems come at once. */
function rule<Options>(holds: (options: Options) => boolean, message: string, key?: string) {
  return [holds, { message, path: key ? [key] : [], when: () => true }] as const;
}

function exactlyOne(first: string, second: string) {
  return rule(
    (options: Record<string, unknown>) => (options[first] === undefined) !== (options[second] === undefined),
    `needs either ${first} or ${second}`,
  );
}

const names = z.union([name.transform((column) => [column]), z.array(name).min(1)]);

const parameters = z
  .record(z.string(), z.union([z.string(), z.number(), z.bigint(), z.boolean(), z.null()]))
  .optional();

const statements = z
  .union([name.transform((statement) => [statement]), z.array(name).min(1)])
  .optional()
  .meta({ references: 'sql' });

const timeout = durationOption
  .transform(secondsIn)
  .refine((seconds) => seconds > 0, 'must be more than 0')
  .optional()
  .describe(
    'How long the database may stay silent, in seconds or as a time such as 5m. By default, for ever',
  );

export const sourceSettings = z.strictObject({
  timeout,
  order_by: names
    .optional()
    .describe(
      "The columns that a checkpoint resumes by, and that workers split by. By default, the table's primary key",
    ),
  split_rows: z
    .int()
    .min(1)
    .optional()
    .describe('For a run on workers: the rows in each split. By default, 500,000'),
  unchanging: z
    .boolean()
    .optional()
    .describe(
      'For a run on workers: nothing writes to the source meanwhile, so its splits need no shared snapshot',
    ),
  zero_dates_as_null: z.boolean().optional().describe("Reads MySQL's zero date, 0000-00-00, as null"),
  incremental: z
    .strictObject({
      cursor: name.describe('A column that grows whenever a row changes'),
      lookback: durationOption
        .optional()
        .describe('How far behind the saved cursor to start, for rows that commit late'),
      key: names
        .optional()
        .describe("Into an append: the columns that identify a row. By default, the table's primary key"),
    })
    .optional()
    .describe('Reads only the rows since the last run'),
});

export const sourceOptions = sourceSettings
  .extend({
    ...connection,
    table_name: name.optional().describe('The table to read whole'),
    schema: name.optional().describe("The table's schema"),
    query: name
      .optional()
      .meta({ references: 'sql', description: 'One SELECT statement, with :name placeholders' }),
    parameters: parameters.describe('The values of the placeholders'),
  })
  .refine(...exactlyOne('connection_url_env', 'connection_url'))
  .refine(...exactlyOne('table_name', 'query'))
  .refine(
    ...rule<{ schema?: string; query?: string }>(
      ({ schema, query }) => !schema || !query,
      'goes with table_name',
      'schema',
    ),
  )
  .refine(
    ...rule<{ parameters?: object; table_name?: string }>(
      (given) => !given.parameters || !given.table_name,
      'go with query',
      'parameters',
    ),
  );

export const sinkSettings = z
  .strictObject({
    schema: name.optional().describe("The table's schema"),
    mode: z
      .enum(['append', 'replace', 'upsert', 'sync', 'history', 'replace_partitions'])
      .default('append')
      .describe('What happens to the rows already there'),
    key: names.optional().describe("What upsert, sync and history match on, and a new table's primary key"),
    partition_by: names
      .optional()
      .describe('The columns whose values in the new rows say which old rows may go'),
    deleted_at: name.optional().describe('For sync: the column that is stamped in place of a delete'),
    max_deleted_percent: z
      .number()
      .min(0)
      .max(100)
      .optional()
      .describe(
        "For sync and history: the share of the table's rows that one run may remove. By default, 50",
      ),
    valid_from: name
      .optional()
      .describe("For history: the column for a version's start. By default, valid_from"),
    valid_to: name.optional().describe("For history: the column for a version's end. By default, valid_to"),
    track: names
      .optional()
      .describe('For history: the columns in which a change makes a new version. By default, all'),
    before: statements.describe("Statements that run in the load's transaction, before its rows"),
    after: statements.describe("Statements that run in the load's transaction, after its rows"),
    parameters: parameters.describe('The values of the :name placeholders in before and after'),
    create_table: z.boolean().default(false).describe('Whether a missing table is created'),
    constraints: z
      .boolean()
      .optional()
      .describe("Whether a created table gets its source's keys, indexes, defaults and exact types"),
    add_columns: z.boolean().default(false).describe('Whether missing columns are added'),
    widen_columns: z
      .boolean()
      .optional()
      .describe('Whether a column is widened for a value that it is too narrow for'),
    allow_empty: z.boolean().default(false).describe('Whether replace, sync and history may empty the table'),
    require_empty: z.boolean().optional().describe('Whether a table that already has rows fails the run'),
    time_zone: z
      .string()
      .refine(isTimeZone, 'must be a zone such as Europe/Oslo or UTC')
      .optional()
      .describe('The zone of times that have no offset'),
    commit: z
      .enum(['run', 'batch'])
      .default('run')
      .describe('Whether the run or each batch is a transaction'),
    timeout,
  })
  .check(z.superRefine(checkModeKeys, { when: () => true }))
  .refine(
    ...rule<{ constraints?: boolean; create_table?: boolean }>(
      (given) => !given.constraints || given.create_table === true,
      'goes with create_table: true, since only a new table gets them',
      'constraints',
    ),
  );

export const sinkOptions = sinkSettings
  .safeExtend({ ...connection, table_name: name.describe('The table to load') })
  .refine(...exactlyOne('connection_url_env', 'connection_url'));

/** The options of a `SqlSink`: those of the `sql` sink in a pipeline file, in camel case, and a dialect. */
export type SqlSinkOptions = OptionsOf<typeof sinkSettings> & {
  /** How to talk to the database. By default, the built-in dialect for knex's driver. */
  readonly dialect?: Dialect;
};
export type SinkSettings = CheckedOptionsOf<typeof sinkSettings>;
