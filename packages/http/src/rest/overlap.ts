import { chunksOf, fieldsOf, textsOf, toText } from '@rowmill/columns';
import { type Batch, quoted, RowmillError } from '@rowmill/core';
import type { Versions } from '@rowmill/core/advanced';
import type { Increment } from './increment.js';

/** The horizon of a row that no later run can give. It is still remembered in this run, whose pages may shift. */
const PASSED = 'passed';

/** Describes each batch to the engine, which keeps the rows that came before out of a sink that appends. */
export async function* marked(
  batches: AsyncIterable<Batch>,
  increment: Increment,
  versions: Versions,
): AsyncGenerator<Batch> {
  const { cursor, key } = increment.options;
  versions.forget((horizon) => horizon === PASSED || increment.isPassed(horizon));
  for await (const batch of batches) {
    const fields = fieldsOf(batch.schema);
    const index = fields.findIndex(({ name }) => name === cursor);
    if (index < 0 && batch.numRows > 0) {
      const message = `the cursor ${quoted(cursor)} must be a column, to know the rows that come again. If it is nested, set flatten.`;
      throw new RowmillError('COLUMN_NOT_FOUND', message);
    }
    if (batch.numRows === 0) continue;
    const texts = chunksOf(batch.table).flatMap(({ columns }) =>
      textsOf(toText(fields[index], columns[index])),
    );
    const horizonOf = (row: number) => {
      const text = texts[row] ?? 'null';
      return increment.isPassed(text) ? PASSED : text;
    };
    versions.mark({ key: key === undefined ? undefined : [key].flat(), cursor, repeats: true, horizonOf });
    yield batch;
  }
}
