// All that this application asks of Rowmill: load an upload for a tenant, and send out the rows to fix.
import { CsvReader } from '@rowmill/csv';
import { MemoryDeadLetters, Pipeline, writeRowsToFix } from '@rowmill/engine';
import { StreamSink, StreamSource } from '@rowmill/files';
import { AddColumns } from '@rowmill/processors';
import { defineTable } from '@rowmill/schema';
import { SqlSink } from '@rowmill/sql';
import { XlsxReader, XlsxWriter } from '@rowmill/xlsx';

const MIB = 2 ** 20;

const rules = defineTable(
  {
    name: { type: 'string', nullable: false },
    email: {
      type: 'string',
      primaryKey: true,
      aliases: ['E-Mail Address'],
      pattern: '[^@\\s]+@[^@\\s]+',
      message: 'This is not an e-mail address',
    },
    joined: { type: 'date', format: ['dd/MM/yyyy', 'yyyy-MM-dd'] },
    plan: { type: 'string', optional: true, default: 'free', oneOf: ['free', 'team'], ignoreCase: true },
    balance: { type: 'decimal(12,2)', optional: true },
  },
  { extraColumns: 'drop' },
);

/** Saves an upload's good rows under the tenant, and gives the result and the rejected rows. */
export async function loadContacts(db, tenant, upload, name) {
  const deadLetter = new MemoryDeadLetters({ maxRows: 5000 });
  const result = await new Pipeline({
    source: new StreamSource(upload, [new CsvReader(), new XlsxReader()], { name }),
    rules,
    // The tenant comes from the request. A column of that name in the file has been dropped by now.
    processors: [new AddColumns({ tenant: { value: tenant } })],
    sink: new SqlSink(db, 'contacts', { mode: 'upsert', key: ['tenant', 'email'] }),
    deadLetter,
    // A small upload may unpack to a large file.
    limits: { recordBytes: 2 ** 16, columns: 100, workbookBytes: 100 * MIB, gzipBytes: 100 * MIB },
    threads: 0,
  }).run();
  return { result, letters: deadLetter.letters };
}

export function sendRowsToFix(letters, response) {
  return writeRowsToFix(letters, new StreamSink(response, new XlsxWriter()));
}
