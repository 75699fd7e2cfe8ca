import { chunksOf, fieldsOf, tableOf } from '@rowmill/columns';
import {
  CellFailures,
  joinBytes,
  packTable,
  release,
  schemaIn,
  unpackTable,
  wrongSpeculation,
} from '@rowmill/columns/internal';
import type { Limits } from '@rowmill/core';
import { badLinesOn } from './read/bad-lines.js';
import { TapeColumns } from './read/tape-columns.js';
import { evidenceOn } from './read/tape-evidence.js';
import { ROOT, Tape } from './read/tape.js';
import { joinObjects } from './write/join-objects.js';

interface ChunkInput {
  readonly bytes: Uint8Array;
  readonly limits: Limits;
}

export type ChunkProfile = ReturnType<typeof chunkProfileOf>;

export function profileChunk({ bytes, limits }: ChunkInput) {
  const tape = new Tape(bytes, limits);
  release([bytes]);
  return chunkProfileOf(tape, limits);
}

/** Profiles every value of a chunk of JSON Lines. There is no evidence if its records have too many keys. */
function chunkProfileOf(tape: Tape, limits: Limits) {
  const evidence = tape.membersOf(ROOT).size > limits.columns ? undefined : evidenceOn(tape);
  const { valueCount, lineCount, fault } = tape;
  return { evidence, rows: tape.slotCount(ROOT), valueCount, lineCount, fault };
}

/**
 * Decodes a chunk to the types of `columns`, which is a packed schema.
 *
 * @param input.speculative Is given if that schema is speculative. The chunk is then profiled too.
 */
export function decodeChunk(
  input: ChunkInput & {
    columns: Uint8Array;
    keys: readonly string[][];
    keepsText?: boolean;
    speculative?: { mostRows: number };
  },
) {
  const { bytes, limits, keys, keepsText, speculative } = input;
  const schema = schemaIn(input.columns);
  const tape = new Tape(bytes, limits);
  if (speculative && tape.slotCount(ROOT) > speculative.mostRows) throw wrongSpeculation();
  const seen = speculative && chunkProfileOf(tape, limits);
  const failures = new CellFailures();
  for (const failure of badLinesOn(tape, limits)) failures.add(failure);
  const decoder = new TapeColumns(tape, failures);
  const columns = fieldsOf(schema).map((field, index) => decoder.column(field, keys[index]));
  const table = packTable(tableOf(schema, [{ length: tape.slotCount(ROOT), columns }]));
  release([
    keepsText ? undefined : bytes,
    ...columns.flatMap(({ values, valueOffsets }) => [values, valueOffsets] as ArrayBufferView[]),
  ]);
  return {
    table,
    seen,
    bytes: keepsText ? bytes : undefined,
    lines: tape.lines(),
    lineCount: tape.lineCount,
    fault: tape.fault,
    failures: failures.packed,
  };
}

export function encodeRows({ packed, lines }: { packed: Uint8Array; lines: boolean }): Uint8Array {
  const table = unpackTable(packed);
  const pieces = chunksOf(table).map(({ columns }) => joinObjects(fieldsOf(table.schema), columns, lines));
  const bytes = pieces.length === 1 ? (pieces.pop() as Uint8Array) : joinBytes(pieces);
  release([packed, ...pieces]);
  return bytes;
}
