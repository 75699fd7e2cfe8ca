// The pages wait in one temporary file, each on a line of its own, so that the reader settles the types from all of them.
// Wherever the reader then names a line, that is a page.
import {
  Batch,
  isFailure,
  type Place,
  type ReadContext,
  RowmillError,
  type TabularReader,
} from '@rowmill/core';
import type { TemporaryFile } from '../temporary-file.js';
import { pageName } from './api.js';
import type { Page } from './page.js';

const [LF, CR, SPACE] = [0x0a, 0x0d, 0x20];

/** Adds a page to the file. A line break in valid JSON is only white space. */
export function keepPage(file: TemporaryFile, { bytes }: Page): void {
  const line = Buffer.concat([bytes, Uint8Array.of(LF)]);
  for (const byte of [LF, CR])
    for (let at = bytes.indexOf(byte); at >= 0; at = bytes.indexOf(byte, at + 1)) line[at] = SPACE;
  file.write(line);
}

export async function* readPages(
  file: TemporaryFile,
  reader: TabularReader,
  context: ReadContext,
): AsyncGenerator<Batch> {
  try {
    for await (const { table, origin } of reader.read(file, {
      ...context,
      report: (finding) => context.report(paged(finding)),
    }))
      yield new Batch(table, { origin: origin?.withPlaces(paged) });
  } catch (error) {
    if (!isFailure(error) || error.line === undefined) throw error;
    // The reader's own advice is an option that this source doesn't have.
    const message =
      error.code === 'BAD_ENCODING'
        ? "this page is not valid UTF-8, which an API's JSON must be"
        : error.message;
    throw new RowmillError(error.code, message, paged(error));
  }
}

function paged<Where extends Place>(where: Where): Where {
  const { file, line } = where;
  return file === undefined || line === undefined
    ? where
    : { ...where, file: pageName(file, line), line: undefined };
}
