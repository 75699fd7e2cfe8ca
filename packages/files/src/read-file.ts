import path from 'node:path';
import type { Batch, OpenFile, ReadContext, TabularReader } from '@rowmill/core';

/** `orders` for `data/orders.csv`. */
export function tableNameOf(file: string): string {
  return path.parse(file).name;
}

/** Reads an open file's batches and closes it, however the reading ends. */
export async function* readAndClose(
  file: OpenFile,
  reader: TabularReader,
  context: ReadContext,
): AsyncGenerator<Batch> {
  let hasFailed = false;
  try {
    yield* reader.read(file, context);
    await file.assertUnchanged?.();
  } catch (error) {
    hasFailed = true;
    // A file that is still being written looks damaged, and that is the likelier cause.
    await file.assertUnchanged?.();
    throw error;
  } finally {
    await file.close().catch((error: Error) => {
      if (!hasFailed) throw error;
      context.logger.log('error', `cleaning up failed: ${error.message}`);
    });
  }
}
