import { Schema } from 'apache-arrow';
import { fieldsOf, projectTable, take } from '@rowmill/columns';
import { matchName, nullRows, taggedKey, withKeyPart } from '@rowmill/columns/internal';
import type { Source } from '@rowmill/core';

/** The rows of a table whose last stamp is null, without the stamp columns. A stamp that the table lacks is null. */
export function liveRows(whole: Source, stamps: readonly string[]): Source {
  return {
    name: whole.name,
    identify: whole.identify?.bind(whole),
    async *read(context) {
      for await (const batch of whole.read({ ...context, maxRecords: undefined })) {
        const fields = fieldsOf(batch.schema);
        const own = stamps.map((name) => matchName(name, fields));
        const ended = own.at(-1);
        const live = ended
          ? take(batch, Uint32Array.from(nullRows(batch.table, fields.indexOf(ended))))
          : batch;
        const kept = fields.filter((field) => !own.includes(field));
        const key = taggedKey(new Schema(fields)).filter((name) => kept.some((field) => field.name === name));
        yield live.withTable(
          projectTable(
            live.table,
            kept.map((field) => fields.indexOf(field)),
            kept.map((field) => withKeyPart(field, key)),
          ),
        );
      }
    },
  };
}
