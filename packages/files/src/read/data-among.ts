import type { TabularReader } from '@rowmill/core';
import { extensionOf } from '../glob.js';

/** Notes and other files beside a table often have these extensions, so they count only if nothing else does. */
const DOUBTFUL_EXTENSIONS = ['.txt', '.dat', '.tab', '.psv', '.xlsm'];

/** Picks the files that hold data from among those of a folder or an archive. */
export function dataAmong(
  names: readonly string[],
  readerFor: (extension: string) => TabularReader | undefined,
): string[] {
  const readable = names.filter((name) => readerFor(extensionOf(name)));
  const plain = readable.filter((name) => !DOUBTFUL_EXTENSIONS.includes(extensionOf(name)));
  return plain.length > 0 ? plain : readable;
}
