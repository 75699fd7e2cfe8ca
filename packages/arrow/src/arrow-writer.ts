import type { Schema } from 'apache-arrow';
import type { Encoder, TabularReader, TabularWriter } from '@rowmill/core';
import { checkOptions, type Notes, type WorkerPool } from '@rowmill/core/advanced';
import { ArrowEncoder } from './arrow-encoder.js';
import { type ArrowWriterOptions, arrowWriterOptions } from './options.js';

/**
 * Writes uncompressed Arrow IPC, and keeps each column's type. A dictionary column is written as its values.
 *
 * @example
 * const sink = new FileSink('orders.arrow', storage, new ArrowWriter());
 */
export class ArrowWriter implements TabularWriter {
  readonly resumes = true;
  readonly keepsTypes = true;
  readonly extension: string;
  readonly #form: ArrowWriterOptions['form'];

  constructor(options: ArrowWriterOptions = {}) {
    this.#form = checkOptions(arrowWriterOptions, options).form;
    this.extension = this.#form === 'stream' ? '.arrows' : '.arrow';
  }

  forStream(): TabularWriter {
    return new ArrowWriter({ form: this.#form ?? 'stream' });
  }

  async reader(): Promise<TabularReader> {
    return new (await import('./arrow-reader.js')).ArrowReader();
  }

  open(schema: Schema, _workers?: WorkerPool, notes?: Notes): Encoder {
    return new ArrowEncoder(schema, this.#form !== 'stream', notes);
  }
}
