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
