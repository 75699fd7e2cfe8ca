import { Batch, type Source } from '@rowmill/core';
import type { SourceRows } from '@rowmill/core/advanced';
import type { Redactor } from '../rows/redactor.js';

type Reveal = Required<Redactor>['reveal'];

/** A dead letter names a file by a pseudonym if its path has a variable. This gives replayed rows the path itself again. */
export function withRevealedFiles(source: Source, reveal?: Reveal): Source {
  if (!reveal) return source;
  return {
    ...source,
    async *read(context) {
      for await (const { table, origin } of source.read(context))
        yield new Batch(table, { origin: origin?.withRows(revealed(origin.rows, reveal)) });
    },
  };
}

function revealed(rows: SourceRows, reveal: Reveal): SourceRows {
  return {
    place(index, column) {
      const place = rows.place(index, column);
      return { ...place, file: place.file && reveal(place.file) };
    },
    text: rows.text?.bind(rows),
    originals: rows.originals?.bind(rows),
    hints: rows.hints,
  };
}
