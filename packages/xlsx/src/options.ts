import * as z from 'zod';
import { sheetOptions } from '@rowmill/columns/options';
import type { CheckedOptionsOf, OptionsOf } from '@rowmill/core/advanced';

/**
 * The zod schema that checks the options for reading the `xlsx` format, in a pipeline file or a constructor.
 */
export const xlsxReaderOptions = z.strictObject({
  sheet: z
    .union([z.string().min(1), z.int().min(1)])
    .optional()
    .describe("The sheet's name, or its number from 1. By default the only visible one that isn't empty"),
  trim: z
    .boolean()
    .optional()
    .describe('Whether spaces around the text in declared columns are removed, as they are by default'),
  ...sheetOptions,
});

export const FIRST_SHEET = 'Sheet1';

/**
 * The zod schema that checks the options for writing the `xlsx` format, in a pipeline file or a constructor.
 */
export const xlsxWriterOptions = z.strictObject({
  sheet: z
    .string()
    .regex(
      /^(?!history$|')[^[\]:*?/\\\p{Cc}]{1,31}(?<!')$/iu,
      'must be a name that Excel takes: up to 31 characters, and none of [ ] : * ? / \\',
    )
    .optional()
    .meta({
      default: FIRST_SHEET,
      description: "The sheet's name. Among several tables, it is by default the table's",
    }),
  header: z.boolean().default(true).describe('Whether the first row names the columns'),
});

/**
 * The options of `XlsxReader`. They are those of the `xlsx` format in a pipeline file, with their keys in
 * camelCase.
 */
export type XlsxReaderOptions = OptionsOf<typeof xlsxReaderOptions>;
/** The options of `XlsxWriter`: the sheet's name, and whether to write a header row. */
export type XlsxWriterOptions = OptionsOf<typeof xlsxWriterOptions>;

/** The reader's options once they have been checked, with the defaults filled in. */
export type ReaderSettings = CheckedOptionsOf<typeof xlsxReaderOptions>;

/** The writer's options once they have been checked, with the defaults filled in. */
export type WriterSettings = CheckedOptionsOf<typeof xlsxWriterOptions>;
