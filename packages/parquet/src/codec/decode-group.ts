import type { Schema } from 'apache-arrow';
import { joinBytes, release, unpackTable } from '@rowmill/columns/internal';
import { chunksIn, fileEnd, groupOf, MAGIC, movedChunk, rangeOf, rangeOfAll } from '../format/footer.js';
import { ColumnMetaData, FileMetaData, RowGroup } from '../format/ids.js';
import { malformed } from '../format/malformed.js';
import { ThriftStruct } from '../format/thrift.js';
import { columnsOf } from '../pieces/column.js';
import { type GroupLimits, groupTooLarge, type Piece, planPieces } from '../pieces/plan-pieces.js';
import { needsRewriting, skippable } from '../pieces/skippable.js';
import { type Explain, withWasm } from './wasm.js';

const WRONG_ROW_COUNT = 'a row group has the wrong number of rows';

export interface GroupInput {
  /** The file's footer, without its row groups. */
  readonly footer: Uint8Array;
  /** The row group's metadata and the bytes of its chunks. Without them, the result is the schema alone. */
  readonly group?: { metadata: Uint8Array; bytes: Uint8Array };
  readonly limits: GroupLimits;
}

export interface DecodedGroup {
  /** The packed tables of the first piece. */
  readonly packed: Uint8Array[];
  /** The other pieces, if there are any, and the file that `decodePiece` takes them from. */
  readonly rest?: { file: Uint8Array; pieces: Piece[] };
}

/** Checks one row group, wraps it as a file of its own, cuts it into pieces and decodes the first. */
export function decodeGroup({ footer: footerBytes, group, limits }: GroupInput): DecodedGroup {
  const mostBytes = limits.rowGroupBytes;
  const { footer, empty, schema } = readableFooter(
    ThriftStruct.read(footerBytes).struct,
    explainer(mostBytes),
  );
  if (!group) return { packed: [empty] };

  const metadata = ThriftStruct.read(group.metadata).struct;
  const chunks = chunksIn(metadata);
  const { start } = rangeOfAll(chunks);
  const columns = columnsOf(footer, schema, chunks, (chunk) => {
    const range = rangeOf(chunk);
    return group.bytes.subarray(range.start - start, range.end - start);
  });
  if (columns.flatMap(({ pages }) => pages).reduce((sum, { size }) => sum + size, 0) > mostBytes)
    throw groupTooLarge(mostBytes);
  const rows = metadata.count(RowGroup.numRows);
  if (rows === 0 || chunks.some((chunk) => chunk.count(ColumnMetaData.numValues) < rows))
    throw malformed(WRONG_ROW_COUNT);
  const [piece, ...pieces] = planPieces(rows, columns, limits);

  const added: Uint8Array[] = [];
  let end = MAGIC.length + group.bytes.length;
  const moved = columns.map((column) => {
    if (pieces.length === 0 || !needsRewriting(column)) return movedChunk(column.chunk, MAGIC.length - start);
    const rewritten = skippable(column, end);
    added.push(joinBytes(rewritten.pieces));
    end = rangeOf(rewritten.metadata).end;
    return rewritten.metadata;
  });
  const file = joinBytes([
    Buffer.from(MAGIC),
    group.bytes,
    ...added,
    fileEnd(footer, [groupOf(rows, moved)]),
  ]);
  release([group.bytes, ...added]);
  if (pieces.length === 0) return { packed: decode(file, piece, undefined, mostBytes) };
  return { packed: decodePiece(file, piece, mostBytes), rest: { file, pieces } };
}

/** Decodes one of a row group's several pieces to packed tables. */
export function decodePiece(file: Uint8Array, piece: Piece, mostBytes: number): Uint8Array[] {
  return decode(file, piece, { offset: piece.offset, limit: piece.rows }, mostBytes);
}

/**
 * Decodes a range of a file's rows. Without a `range` it frees the file, and reads every row that the pages
 * hold, which shows up a count that is too low.
 */
function decode(
  file: Uint8Array,
  { rows, batchRows }: Piece,
  range: { offset: number; limit: number } | undefined,
  mostBytes: number,
): Uint8Array[] {
  let decodedRows = 0;
  const packed = withWasm((wasm) => {
    const table = wasm.readParquet(file, { batchSize: batchRows, ...range });
    if (!range) release([file]);
    const batches = table.recordBatches();
    table.free();
    return batches.map((batch) => {
      decodedRows += batch.numRows;
      return batch.intoIPCStream();
    });
  }, explainer(mostBytes));
  if (decodedRows !== rows) throw malformed(WRONG_ROW_COUNT);
  return packed;
}

function explainer(mostBytes: number): Explain {
  return ({ cause, isOutOfMemory }) =>
    isOutOfMemory ? groupTooLarge(mostBytes) : malformed('its data does not decode', cause);
}

/**
 * Returns a footer that the codec can read, and its schema. A writer may note in the footer which Arrow types
 * its columns had. If that note is broken, or names a layout that Arrow for JavaScript lacks, it is dropped:
 * the Parquet types alone give the same values.
 */
function readableFooter(
  footer: ThriftStruct,
  explain: Explain,
): { footer: ThriftStruct; empty: Uint8Array; schema: Schema } {
  const attempt = (candidate: ThriftStruct) =>
    withWasm((wasm) => {
      const empty = wasm.readSchema(joinBytes([Buffer.from(MAGIC), fileEnd(candidate, [])])).intoIPCStream();
      return { footer: candidate, empty, schema: unpackTable(empty).schema };
    }, explain);
  try {
    return attempt(footer);
  } catch {
    return attempt(footer.with({ [FileMetaData.keyValueMetadata]: undefined }));
  }
}
