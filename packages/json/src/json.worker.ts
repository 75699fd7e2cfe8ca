import { chunksOf, fieldsOf, joinBytes, packTable, release, tableOf, unpackTable } from '@rowmill/columns';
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

/** Looks at every value of a chunk of JSON Lines, unless its records have too many keys. */
export function surveyChunk({ bytes, limits }: ChunkInput) {
  const tape = new Tape(bytes, limits);
  release([bytes]);
  const evidence = tape.membersOf(ROOT).size > limits.columns ? undefined : evidenceOn(tape);
  return { evidence, rows: tape.slotCount(ROOT), lineCount: tape.lineCount, fault: tape.fault };
}

/** Decodes a chunk to the types of `columns`, which is a packed table with no rows. */
export function decodeChunk(
  input: ChunkInput & { columns: Uint8Array; keys: readonly string[][]; keepsText?: boolean },
) {
  const { bytes, limits, keys, keepsText } = input;
  const { schema } = unpackTable(input.columns);
  const tape = new Tape(bytes, limits);
  const decoder = new TapeColumns(tape);
  const columns = fieldsOf(schema).map((field, index) => decoder.column(field, keys[index]));
  const table = packTable(tableOf(schema, [{ length: tape.slotCount(ROOT), columns }]));
  release([
    keepsText ? undefined : bytes,
    ...columns.flatMap(({ values, valueOffsets }) => [values, valueOffsets] as ArrayBufferView[]),
  ]);
  return {
    table,
    bytes: keepsText ? bytes : undefined,
    lines: tape.lines(),
    lineCount: tape.lineCount,
    fault: tape.fault,
    failures: [...badLinesOn(tape), ...decoder.failures],
  };
}

export function encodeRows({ packed, lines }: { packed: Uint8Array; lines: boolean }): Uint8Array {
  const table = unpackTable(packed);
  const pieces = chunksOf(table).map(({ columns }) => joinObjects(fieldsOf(table.schema), columns, lines));
  const bytes = joinBytes(pieces);
  release([packed, ...pieces]);
  return bytes;
}
