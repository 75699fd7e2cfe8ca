import * as z from 'zod';
import type { OptionsOf } from '@rowmill/core/advanced';

/**
 * The zod schema that checks the options for writing the `parquet` format, in a pipeline file or a
 * constructor.
 */
export const parquetWriterOptions = z.strictObject({
  compression: z
    .enum(['snappy', 'zstd', 'gzip', 'brotli', 'lz4', 'none'])
    .default('snappy')
    .describe('How pages are compressed'),
});

/**
 * The options of `ParquetWriter`. `compression` chooses how pages are compressed, and is `snappy` by default.
 */
export type ParquetWriterOptions = OptionsOf<typeof parquetWriterOptions>;

/** The name of a codec that the writer can compress pages with, such as `zstd`. */
export type Compression = z.output<typeof parquetWriterOptions>['compression'];

/** Tells whether Rowmill's own encoder can write flat columns with this compression. The others are left to parquet-wasm. */
export function hasOwnEncoder(compression: Compression): boolean {
  return compression === 'snappy' || compression === 'none';
}
