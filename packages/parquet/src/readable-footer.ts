import { packSchema, packTable, unpackTable } from '@rowmill/columns/internal';
import { readSchema } from './codec/codec-group.js';
import { readFlatSchema } from './flat/read-schema.js';
import { FileMetaData } from './format/ids.js';
import type { ThriftStruct } from './format/thrift.js';
import type { GroupLimits } from './pieces/plan-pieces.js';

/** What decoding needs of a footer. Files share these bytes, so copy them before a transfer to another thread. */
interface ReadableFooter extends ReturnType<typeof readSchema> {
  /** A packed table with the file's columns and no rows. */
  readonly empty: Uint8Array;
}

/** The last footer is kept, since the many parts of a folder differ only in their rows. */
let last: { bytes: Uint8Array; readable: ReadableFooter } | undefined;

export function readableFooter(footer: ThriftStruct, limits: GroupLimits): ReadableFooter {
  const bare = footer.with({
    [FileMetaData.numRows]: undefined,
    [FileMetaData.rowGroups]: undefined,
    [FileMetaData.columnOrders]: undefined,
  });
  const bytes = bare.toBytes();
  if (!last || Buffer.compare(last.bytes, bytes) !== 0) {
    const flat = readFlatSchema(bare);
    const read = flat ? { footer: bytes, schema: packSchema(flat) } : readSchema(bare, limits);
    last = { bytes, readable: { ...read, empty: packTable(unpackTable(read.schema)) } };
  }
  return last.readable;
}
