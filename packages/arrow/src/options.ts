import * as z from 'zod';
import type { OptionsOf } from '@rowmill/core/advanced';

export const arrowWriterOptions = z.strictObject({
  form: z
    .enum(['file', 'stream'])
    .optional()
    .describe(
      'Which IPC form is written. By default it is `stream` for standard output and `.arrows`, and otherwise `file`.',
    ),
});

/** The options of `ArrowWriter`. `form` chooses between Arrow's two IPC forms, `file` and `stream`. */
export type ArrowWriterOptions = OptionsOf<typeof arrowWriterOptions>;
