import type { Schema } from 'apache-arrow';
import { release, schemaIn } from '@rowmill/columns/internal';
import { CodecGroup } from './codec/codec-group.js';
import { decodeFlat, isFlat } from './flat/decode-piece.js';
import { chunksIn, rangeOf, rangeOfAll } from './format/footer.js';
import { ColumnMetaData, RowGroup } from './format/ids.js';
import { malformed, WRONG_ROW_COUNT } from './format/malformed.js';
import { ThriftStruct } from './format/thrift.js';
import { type Column, columnsOf } from './pieces/column.js';
import { type GroupLimits, groupTooLarge, type Piece, planPieces } from './pieces/plan-pieces.js';

export interface GroupInput {
  /** The footer and the packed schema that `readSchema` gave. */
  readonly footer: Uint8Array;
  readonly schema: Uint8Array;
  /** The row group's metadata, and the bytes of its chunks. */
  readonly metadata: Uint8Array;
  readonly bytes: Uint8Array;
  readonly limits: GroupLimits;
}

export interface DecodedGroup {
  /** The packed tables of the first piece. */
  readonly packed: Uint8Array[];
  /** The other pieces, if there are any, and what to make a `GroupDecoder` of for them. */
  readonly rest?: { input: GroupInput; pieces: Piece[] };
}

/** Checks one row group, cuts it into pieces and decodes the first. */
export function decodeGroup(input: GroupInput): DecodedGroup {
  const decoder = new GroupDecoder(input);
  const [piece, ...pieces] = decoder.plan();
  const packed = decoder.decode(piece);
  if (pieces.length > 0) return { packed, rest: { input, pieces } };
  release([input.bytes]);
  return { packed };
}

/** Decodes a row group's pieces to packed tables, with the kernels where they can and otherwise with the codec. */
export class GroupDecoder {
  readonly #schema: Schema;
  readonly #columns: readonly Column[];
  readonly #rows: number;
  readonly #isFlat: boolean;
  #inCodec?: CodecGroup;

  constructor(private readonly input: GroupInput) {
    const mostBytes = input.limits.rowGroupBytes;
    const metadata = ThriftStruct.read(input.metadata).struct;
    const chunks = chunksIn(metadata);
    const { start } = rangeOfAll(chunks);
    this.#schema = schemaIn(input.schema);
    this.#columns = columnsOf(ThriftStruct.read(input.footer).struct, this.#schema, chunks, (chunk) => {
      const range = rangeOf(chunk);
      return input.bytes.subarray(range.start - start, range.end - start);
    });
    if (this.#columns.flatMap(({ pages }) => pages).reduce((sum, { size }) => sum + size, 0) > mostBytes)
      throw groupTooLarge(mostBytes);
    this.#rows = metadata.count(RowGroup.numRows);
    if (this.#rows === 0 || chunks.some((chunk) => chunk.count(ColumnMetaData.numValues) < this.#rows))
      throw malformed(WRONG_ROW_COUNT);
    this.#isFlat = isFlat(this.#schema, this.#columns, this.#rows);
  }

  plan(): Piece[] {
    return planPieces(this.#rows, this.#columns, this.input.limits, this.#isFlat);
  }

  decode(piece: Piece): Uint8Array[] {
    const flat = this.#isFlat ? decodeFlat(this.#schema, this.#columns, piece) : undefined;
    if (flat) return flat;
    this.#inCodec ??= new CodecGroup(this.input, this.#columns, this.#rows, piece.rows === this.#rows);
    return this.#inCodec.decode(piece);
  }
}
