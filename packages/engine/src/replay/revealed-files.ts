import { Batch, type Place, type Source } from '@rowmill/core';
import type { Redactor } from '../rows/redactor.js';

/** A dead letter names a file by a pseudonym if its path has a variable. This gives replayed rows the path itself again. */
export function withRevealedFiles(source: Source, reveal: Redactor['reveal']): Source {
  if (!reveal) return source;
  const revealed = (place: Place) => ({ ...place, file: place.file && reveal(place.file) });
  return {
    ...source,
    async *read(context) {
      for await (const { table, origin } of source.read(context))
        yield new Batch(table, { origin: origin?.withPlaces(revealed) });
    },
  };
}
