import type { Table } from 'apache-arrow';
import { inOrder, joinBytes, release, unpackTable } from '@rowmill/columns/internal';
import type { ByteSource, ReadContext } from '@rowmill/core';
import type { ReadProgress } from '@rowmill/core/advanced';
import { type DecodedGroup, decodeGroup, GroupDecoder } from './decode-group.js';
import { chunksIn, rangeOfAll } from './format/footer.js';
import { ColumnMetaData, FileMetaData, RowGroup } from './format/ids.js';
import { malformed } from './format/malformed.js';
import type { ThriftStruct } from './format/thrift.js';
import { groupTooLarge } from './pieces/plan-pieces.js';
import { readableFooter } from './readable-footer.js';
import { parquetTask } from './tasks.js';

/** Row groups are decoded ahead of their turn only while they total about this many bytes. */
const BYTES_AHEAD = 64 * 2 ** 20;
/** A decoded value takes at least about this many bytes, however well it was compressed. */
const BYTES_PER_VALUE = 4;
const SMALL_GROUP_BYTES = 2 ** 16;

/** A row range selects the row groups whose first row is at or after `from` and before `to`. */
export interface RowRange {
  readonly from: number;
  readonly to: number;
}

/** Cuts a file into ranges of about this size. */
export function rangesOf(footer: ThriftStruct, most: { bytes: number; rows: number }): RowRange[] {
  const starts = [0];
  let [rows, bytes] = [0, 0];
  for (const group of footer.structs(FileMetaData.rowGroups)) {
    const held = rows - starts[starts.length - 1];
    if (held > 0 && (bytes >= most.bytes || held >= most.rows)) [starts[starts.length], bytes] = [rows, 0];
    rows += group.count(RowGroup.numRows);
    for (const chunk of chunksIn(group)) bytes += chunk.count(ColumnMetaData.totalCompressedSize);
  }
  return starts.map((from, at) => ({ from, to: starts[at + 1] ?? Infinity }));
}

/**
 * Decodes a range's row groups, in order. A file with no rows gives one empty table. The checkpoint's offset
 * is the number of rows before a group.
 */
export async function* readGroups(
  input: ByteSource,
  footer: ThriftStruct,
  { from, to }: RowRange,
  phase: ReadProgress['phase'],
  context: ReadContext,
): AsyncGenerator<Table> {
  const { workers, limits, signal } = context;
  // The groups' own counts are the ones to trust: some writers get the footer's total wrong.
  let rows = 0;
  const checkpoint = phase === 'reading' ? context.checkpoint : undefined;
  const groups = footer.structs(FileMetaData.rowGroups).filter((group) => {
    const before = rows;
    rows += group.count(RowGroup.numRows);
    return before >= from && before < to && (rows > before || chunksIn(group).some(hasValues));
  });
  const readable = readableFooter(footer, limits);
  const largest = groups.reduce((most, group) => Math.max(most, decodedSize(chunksIn(group))), 1);

  const decode = async (group?: ThriftStruct): Promise<DecodedGroup> => {
    if (!group) return { packed: [readable.empty] };
    const given = {
      footer: joinBytes([readable.footer]),
      schema: joinBytes([readable.schema]),
      metadata: joinBytes([group.toBytes()]),
      bytes: await readChunks(input, group, limits.rowGroupBytes),
      limits: { recordBytes: limits.recordBytes, rowGroupBytes: limits.rowGroupBytes },
    };
    // Sending a lone small group to another thread, and waiting for it, takes longer than decoding it.
    const isHere = groups.length === 1 && largest <= SMALL_GROUP_BYTES;
    return isHere ? decodeGroup(given) : workers.run(parquetTask('decodeGroup'), given);
  };
  const ahead = Math.min(workers.size, Math.floor(BYTES_AHEAD / largest));

  let done = from;
  for await (const group of inOrder(groups.length > 0 ? groups : [undefined], ahead, decode)) {
    const start = done;
    checkpoint?.mark((skip) => ({ start, skip }));
    for await (const packed of piecesOf(group)) {
      for (let next; (next = packed.shift());) {
        signal.throwIfAborted();
        const table = unpackTable(next);
        context.progress({ phase, fraction: done / (rows || 1) });
        done += table.numRows;
        yield table;
      }
    }
  }
}

/**
 * Yields the packed tables of each piece of a row group. Those after the first are decoded on this thread,
 * since every worker that took a turn would keep a piece's worth of memory, twice over.
 */
async function* piecesOf({ packed, rest }: DecodedGroup): AsyncGenerator<Uint8Array[]> {
  yield packed;
  if (!rest) return;
  const decoder = new GroupDecoder(rest.input);
  for (const piece of rest.pieces) {
    // Signals and timers get their turn, even if nothing downstream waits for I/O.
    await new Promise((resolve) => setTimeout(resolve));
    yield decoder.decode(piece);
  }
  release([rest.input.bytes]);
}

function hasValues(chunk: ThriftStruct): boolean {
  return chunk.count(ColumnMetaData.numValues) > 0;
}

function decodedSize(chunks: readonly ThriftStruct[]): number {
  const sizeOf = (chunk: ThriftStruct) =>
    Math.max(
      chunk.count(ColumnMetaData.totalUncompressedSize),
      BYTES_PER_VALUE * chunk.count(ColumnMetaData.numValues),
    );
  return chunks.reduce((sum, chunk) => sum + sizeOf(chunk), 0);
}

async function readChunks(input: ByteSource, group: ThriftStruct, mostBytes: number): Promise<Uint8Array> {
  const chunks = chunksIn(group);
  const { start, end } = rangeOfAll(chunks);
  if (start > end || end > input.size) throw malformed('a row group lies outside the file');
  const unpacked = chunks.reduce((sum, chunk) => sum + chunk.count(ColumnMetaData.totalUncompressedSize), 0);
  // Decoding in pieces bounds the memory for any number of values. One column's count is limited only so that a
  // few bytes can't claim trillions of rows.
  const mostInColumn = Math.max(...chunks.map((chunk) => decodedSize([chunk])));
  if (Math.max(end - start, unpacked, mostInColumn) > mostBytes) throw groupTooLarge(mostBytes);
  return input.read(start, end - start);
}
