import { joinBytes, release, unpackTable } from '@rowmill/columns/internal';
import { fileEnd, groupOf, MAGIC, movedChunk, rangeOf, rangeOfAll } from '../format/footer.js';
import { FileMetaData } from '../format/ids.js';
import { malformed, WRONG_ROW_COUNT } from '../format/malformed.js';
import { ThriftStruct } from '../format/thrift.js';
import type { Column } from '../pieces/column.js';
import { type GroupLimits, groupTooLarge, type Piece } from '../pieces/plan-pieces.js';
import { needsRewriting, skippable } from '../pieces/skippable.js';
import { type Explain, withWasm } from './wasm.js';

/** A row group that has been wrapped as a file of its own, which is what the codec reads. */
export class CodecGroup {
  readonly #file: Uint8Array;
  readonly #explain: Explain;

  /** @param isWhole Whether the group will be decoded as one piece. */
  constructor(
    { footer, bytes, limits }: { footer: Uint8Array; bytes: Uint8Array; limits: GroupLimits },
    columns: readonly Column[],
    rows: number,
    private readonly isWhole: boolean,
  ) {
    const { start } = rangeOfAll(columns.map(({ chunk }) => chunk));
    const added: Uint8Array[] = [];
    let end = MAGIC.length + bytes.length;
    const moved = columns.map((column) => {
      if (isWhole || !needsRewriting(column)) return movedChunk(column.chunk, MAGIC.length - start);
      const rewritten = skippable(column, end);
      added.push(joinBytes(rewritten.pieces));
      end = rangeOf(rewritten.metadata).end;
      return rewritten.metadata;
    });
    const ending = fileEnd(ThriftStruct.read(footer).struct, [groupOf(rows, moved)]);
    this.#file = joinBytes([Buffer.from(MAGIC), bytes, ...added, ending]);
    release(added);
    this.#explain = explainer(limits.rowGroupBytes);
  }

  /** A whole group is decoded with no limit, so that a row count that is too low shows up. */
  decode({ offset, rows, batchRows }: Piece): Uint8Array[] {
    let decodedRows = 0;
    const packed = withWasm((wasm) => {
      const table = wasm.readParquet(this.#file, {
        batchSize: batchRows,
        ...(!this.isWhole && { offset, limit: rows }),
      });
      if (this.isWhole) release([this.#file]);
      const batches = table.recordBatches();
      table.free();
      return batches.map((batch) => {
        decodedRows += batch.numRows;
        return batch.intoIPCStream();
      });
    }, this.#explain);
    if (decodedRows !== rows) throw malformed(WRONG_ROW_COUNT);
    return packed;
  }
}

/**
 * Takes a footer without row groups, and returns one that the codec can read, with its packed schema. A writer may note
 * in the footer which Arrow types its columns had. If that note is broken, or names a layout that Arrow for JavaScript
 * lacks, it is dropped: the Parquet types alone give the same values.
 */
export function readSchema(
  given: ThriftStruct,
  limits: GroupLimits,
): { footer: Uint8Array; schema: Uint8Array } {
  const attempt = (footer: ThriftStruct) =>
    withWasm((wasm) => {
      const schema = wasm.readSchema(joinBytes([Buffer.from(MAGIC), fileEnd(footer, [])])).intoIPCStream();
      unpackTable(schema);
      return { footer: footer.toBytes(), schema };
    }, explainer(limits.rowGroupBytes));
  try {
    return attempt(given);
  } catch {
    return attempt(given.with({ [FileMetaData.keyValueMetadata]: undefined }));
  }
}

function explainer(mostBytes: number): Explain {
  return ({ cause, isOutOfMemory }) =>
    isOutOfMemory ? groupTooLarge(mostBytes) : malformed('its data does not decode', cause);
}
