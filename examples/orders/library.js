// The same job as pipeline.yaml, in code.
import { CsvReader } from '@rowmill/csv';
import { Pipeline } from '@rowmill/engine';
import { FileSink, FileSource, LocalFileSystem } from '@rowmill/files';
import { ParquetWriter } from '@rowmill/parquet';
import { FilterRows, RenameColumns } from '@rowmill/processors';

const storage = new LocalFileSystem(import.meta.dirname);
const result = await new Pipeline({
  source: new FileSource('orders.csv', storage, new CsvReader()),
  processors: [new FilterRows('quantity', '>', 0), new RenameColumns({ sku: 'product' })],
  sink: new FileSink('out/orders.parquet', storage, new ParquetWriter({ compression: 'zstd' })),
}).run();

console.log(result.status, result.rows);
