import type { Schema } from 'apache-arrow';
import {
  checkOptions,
  type Encoder,
  type TabularWriter,
  thisThread,
  type WorkerPool,
  WriterError,
} from '@rowmill/core';
import { type Compression, type ParquetWriterOptions, parquetWriterOptions } from './options.js';
import { ParquetEncoder } from './parquet-encoder.js';

/** Writes Parquet a row group at a time. */
export class ParquetWriter implements TabularWriter {
  readonly #compression: Compression;

  constructor(options: ParquetWriterOptions = {}) {
    this.#compression = checkOptions(parquetWriterOptions, options).compression;
  }

  open(schema: Schema, workers: WorkerPool = thisThread): Encoder {
    if (schema.fields.length === 0)
      throw new WriterError('SCHEMA_MISMATCH', 'a Parquet file needs at least one column');
    return new ParquetEncoder(schema, this.#compression, workers);
  }
}
