import * as z from 'zod';

export const deadLetterSettings = z.strictObject({
  max_rows: z.int().min(0).optional().describe('The most rows that may be rejected'),
  max_percent: z
    .number()
    .min(0)
    .max(100)
    .optional()
    .describe('The largest share of the rows that may be rejected'),
  omit: z.array(z.string()).default([]).describe('Columns to leave out of the file'),
});

const SIZE = /^(\d+(?:\.\d+)?) ?(?:([kmgt])(i?))?b?$/i;

function bytesIn(size: string): number {
  const [, amount, prefix = ' ', binary] = SIZE.exec(size) ?? [];
  return Math.floor(Number(amount) * (binary ? 1024 : 1000) ** ' kmgt'.indexOf(prefix.toLowerCase()));
}

const name = z.string().min(1);

export const folderKeys = {
  mode: z
    .enum(['append', 'replace', 'replace_partitions'])
    .describe('For a folder, which needs it: what happens to the parts already there'),
  partition_by: z
    .union([name.transform((column) => [column]), z.array(name)])
    .refine((names) => new Set(names).size === names.length, 'must name each column once')
    .optional()
    .describe('For a folder: the columns whose values name its subfolders'),
  add_columns: z
    .boolean()
    .optional()
    .describe('For a folder: whether rows may have columns that it lacks, or lack some that it has'),
  max_file_size: z
    .union([z.int(), z.string().transform(bytesIn)])
    .refine((bytes) => bytes >= 1, 'must be a number of bytes, or a size such as 128MB or 1GiB')
    .optional()
    .describe('For a folder: the size at which a new part is begun. By default, 256MiB'),
};

export const NEEDS_PARTITIONS = [
  ({ mode, partition_by }: { mode?: string; partition_by?: unknown[] }) =>
    mode !== 'replace_partitions' || Boolean(partition_by?.length),
  { path: ['partition_by'] as string[], message: 'is needed for mode replace_partitions' },
] as const;

export const folderSettings = z.strictObject(folderKeys).refine(...NEEDS_PARTITIONS);
