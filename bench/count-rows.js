// Takes each row of orders.csv as a typed object, with Rowmill or with PapaParse, and prints a sum over them.
import { createReadStream } from 'node:fs';

let sum = 0;
const take = (row) => (sum += row.quantity + row.sku.length + (row.paid ? 1 : 0));

if (process.argv[2] === 'papaparse') {
  const { default: Papa } = await import('papaparse');
  const options = {
    header: true,
    dynamicTyping: true,
    skipEmptyLines: true,
    chunk: ({ data }) => data.forEach(take),
  };
  await new Promise((complete, error) =>
    Papa.parse(createReadStream('orders.csv', 'utf8'), { ...options, complete, error }),
  );
} else {
  const [{ CsvReader }, { Pipeline }, { FileSource, LocalFileSystem }, { defineTable }] = await Promise.all(
    ['csv', 'engine', 'files', 'schema'].map((name) => import(`@rowmill/${name}`)),
  );
  const rules = defineTable({
    id: 'integer',
    customer_id: 'integer',
    sku: 'string',
    status: 'string',
    city: 'string',
    quantity: 'integer',
    price: 'decimal(12,2)',
    paid: 'boolean',
    ordered_at: 'timestamp',
    note: 'string',
  });
  const source = new FileSource('orders.csv', new LocalFileSystem(), new CsvReader());
  for await (const row of new Pipeline({ source, rules }).rows()) take(row);
}
console.log(sum);
