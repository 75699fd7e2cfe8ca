import type { TabularWriter } from '@rowmill/core';
import { FileSink } from './file-sink.js';
import { type Output, StreamOutput } from './stream-output.js';

/**
 * A sink that sends a file of any format to a stream, such as an HTTP response, as fast as that takes it. A run that
 * succeeds ends the stream. One that fails destroys it, so that part of a file never passes for the whole.
 *
 * @example
 * response.setHeader('content-type', 'text/csv');
 * await new Pipeline({ source, sink: new StreamSink(response, new CsvWriter()) }).run();
 */
export class StreamSink extends FileSink {
  readonly #output: StreamOutput;

  constructor(writable: Output, writer: TabularWriter) {
    const output = StreamOutput.of(writable);
    super('the stream', output, writer);
    this.#output = output;
  }

  override leavesNoTrace(): Promise<boolean> {
    return Promise.resolve(false);
  }

  runEnded(failure?: Error): void {
    this.#output.runEnded(failure);
  }
}
