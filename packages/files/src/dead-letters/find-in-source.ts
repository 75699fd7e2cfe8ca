import type { ReadContext, Source } from '@rowmill/core';
import { readingOf } from '@rowmill/columns/internal';
import { readingEncoder } from './reading.js';
import type { Readings } from './readings.js';

/**
 * Looks in the source for the readings that are neither in the dead letter nor beside it. A source that is still read
 * in the very same way gives the same digest, so nothing is guessed.
 */
export async function findInSource(
  readings: Readings,
  digests: readonly string[],
  source: Source,
  context: ReadContext,
): Promise<void> {
  const missing = new Set<string>();
  for (const digest of digests) if (digest !== '' && !(await readings.find(digest))) missing.add(digest);
  // Reading any other source may use it up, or wait for ever.
  if (missing.size === 0 || !(await source.canReadAgain?.())) return;
  const nothing = () => undefined;
  const quiet: ReadContext = {
    ...context,
    ...{ report: nothing, reject: () => true, progress: nothing, explain: nothing, record: nothing },
    ...{
      notes: undefined,
      checkpoint: undefined,
      state: undefined,
      speculate: undefined,
      isLastTable: false,
    },
  };
  const encode = readingEncoder();
  try {
    for await (const batch of source.read(quiet)) {
      const stored = encode(readingOf(batch, batch.schema, context.declared));
      if (missing.delete(stored.digest)) readings.add(stored);
      if (missing.size === 0) return;
    }
  } catch {
    // A replay doesn't need its source, so the error to give is that of the missing reading.
    context.signal.throwIfAborted();
  }
}
