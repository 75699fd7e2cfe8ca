import type { Table } from 'apache-arrow';
import { chunksOf, fieldsOf, projectTable } from '@rowmill/columns';
import { joinBytes, leavesOf, release, unpackTable } from '@rowmill/columns/internal';
import { encodeFile } from './codec/encode-file.js';
import { encodeColumn } from './flat/encode-column.js';
import { flatFooter, flatTypeOf } from './flat/flat-types.js';
import {
  type ChunkEntry,
  chunksIn,
  type EncodedChunk,
  entryOf,
  groupOfEntries,
  MAGIC,
  movedChunk,
  rangeOf,
} from './format/footer.js';
import { FileMetaData } from './format/ids.js';
import { type Compression, hasOwnEncoder } from './options.js';

/** The codec takes about 100 KiB for each column that it has open. */
const COLUMNS_AT_ONCE = 256;

interface Input {
  readonly packed: Uint8Array;
  readonly compression: Compression;
}

/** A row group's bytes, and its metadata as if it were the first group in its file. */
export interface EncodedGroup {
  readonly bytes: Uint8Array;
  readonly metadata: Uint8Array;
}

export function encodeGroup({ packed, compression }: Input): EncodedGroup {
  const encoded = encodeTable({ table: unpackTable(packed), compression });
  release([packed]);
  return encoded;
}

/** Does what `encodeGroup` does, for a table that is on this thread already. */
export function encodeTable({
  table,
  compression,
}: {
  table: Table;
  compression: Compression;
}): EncodedGroup {
  const [fields, chunks] = [fieldsOf(table.schema), chunksOf(table)];
  const flats = fields.map((field) => (hasOwnEncoder(compression) ? flatTypeOf(field) : undefined));
  const others = [...fields.keys()].filter((index) => !flats[index]);
  const byCodec = new Map<number, EncodedChunk[]>();
  while (others.length > 0) {
    const some = others.splice(0, COLUMNS_AT_ONCE);
    const leaves = encodeWithCodec(projectTable(table, some), compression);
    for (const index of some) byCodec.set(index, leaves.splice(0, leavesOf(fields[index]).length));
  }

  const entries: ChunkEntry[] = [];
  const pieces: Uint8Array[] = [];
  let offset = MAGIC.length;
  const add = (entry: ChunkEntry, own: Uint8Array[]) => {
    entries.push(entry);
    pieces.push(...own);
    offset += entry.size;
  };
  flats.forEach((flat, index) => {
    if (flat) {
      const data = chunks.map(({ columns }) => columns[index]);
      const column = encodeColumn(fields[index], flat, data, compression === 'snappy', offset);
      add(column, column.pieces);
    }
    for (const leaf of byCodec.get(index) ?? [])
      add(entryOf(movedChunk(leaf.metadata, offset - rangeOf(leaf.metadata).start)), leaf.pieces);
  });
  const metadata = joinBytes([groupOfEntries(table.numRows, entries).toBytes()]);
  const bytes = joinBytes(pieces);
  release(pieces);
  return { bytes, metadata };
}

/** The footer of a file with these columns and no rows. */
export function emptyFooter({ packed, compression }: Input): Uint8Array {
  const table = unpackTable(packed);
  return joinBytes([(flatFooter(table.schema) ?? encodeFile(table, compression).footer).toBytes()]);
}

function encodeWithCodec(table: Table, compression: Compression): EncodedChunk[] {
  const { bytes, footer } = encodeFile(table, compression);
  return footer
    .structs(FileMetaData.rowGroups)
    .flatMap(chunksIn)
    .map((metadata) => {
      const { start, end } = rangeOf(metadata);
      return { metadata, pieces: [bytes.subarray(start, end)] };
    });
}
