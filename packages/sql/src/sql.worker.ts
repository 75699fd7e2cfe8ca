import { packTable, release, schemaIn } from '@rowmill/columns/internal';
import { splitBulkText } from './bulk-text.js';
import { decodeResult } from './source/result-text.js';

/** Decodes rows from PostgreSQL's COPY to the types of `columns`, which is a packed schema. */
export function decodeCopied({ lines, columns }: { lines: Uint8Array; columns: Uint8Array }) {
  const schema = schemaIn(columns);
  const { table, failures } = decodeResult(splitBulkText(lines, schema.fields.length), schema, 'hex');
  release([lines]);
  return { packed: packTable(table), failures: failures.packed };
}
