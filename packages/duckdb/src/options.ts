import * as z from 'zod';
import { isTypeName, TYPE_ADVICE } from '@rowmill/columns/internal';

const hugeInteger = z
  .bigint()
  .refine((value) => value === BigInt.asIntN(128, value), 'is too large for DuckDB');
const parameters = z
  .record(z.string(), z.union([z.string(), z.number(), hugeInteger, z.boolean(), z.null()]))
  .optional()
  .describe('The values of the :name placeholders');

/** The values of a statement's `:name` placeholders. They are bound, and never pasted into it. */
export type Parameters = Readonly<Record<string, string | number | bigint | boolean | null>>;

const sql = (description: string) => z.string().min(1).meta({ references: 'sql', description });

/** YAML reads `1` and `true` as values, and they are expressions too. */
const expression = z.union([sql('An SQL expression'), z.int(), z.boolean()], {
  error: 'must be an SQL expression. Put it in quotes.',
});

export const computeOptions = z.strictObject({
  columns: z
    .record(
      z.string().min(1),
      z.union([
        expression,
        z.strictObject({
          sql: expression,
          type: z
            .string()
            .refine(isTypeName, TYPE_ADVICE)
            .optional()
            .describe('The type to convert to, exactly'),
        }),
      ]),
    )
    .refine((columns) => Object.keys(columns).length > 0, 'is empty')
    .describe('Each column to add or replace, with its SQL expression or { sql, type }'),
  parameters,
});

export const whereOptions = z.strictObject({
  condition: sql('The SQL condition under which a row is kept'),
  parameters,
});

export const assertOptions = z.strictObject({
  condition: sql('The SQL condition that must not be false'),
  message: z.string().min(1).optional().describe('What to say of a row where it is false'),
  severity: z
    .enum(['info', 'warning', 'error', 'critical'])
    .default('error')
    .describe("That message's severity"),
  parameters,
});

export const queryOptions = z.strictObject({
  query: sql("One SELECT statement over the pipeline's other tables"),
  parameters,
  memory_limit: z
    .string()
    .regex(/^[1-9]\d* ?[MG]i?B$/, 'must be a size, such as 512MiB or 4GiB')
    .default('384MiB')
    .describe('The memory that DuckDB may use before it spills to disk'),
});
