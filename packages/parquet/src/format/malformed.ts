import { ReaderError } from '@rowmill/core';

export function malformed(reason: string, cause?: unknown): ReaderError {
  const message = `the Parquet file is damaged: ${reason}. Get a new copy of it.`;
  return new ReaderError('MALFORMED_FILE', message, { cause });
}

export const WRONG_ROW_COUNT = 'a row group has the wrong number of rows';
