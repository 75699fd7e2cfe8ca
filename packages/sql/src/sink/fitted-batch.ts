import { Field, Utf8 } from 'apache-arrow';
import { type Chunk, chunksOf, fieldsOf, projectTable, toText } from '@rowmill/columns';
import {
  indicesWhere,
  KeyIndex,
  type Keys,
  keysOf,
  matchName,
  ownSpelling,
  range,
  sliceChunk,
} from '@rowmill/columns/internal';
import type { Batch, Problem } from '@rowmill/core';
import type { TableColumn } from '../contract/catalog.js';
import type { LoadPlan, RowSet, Values } from '../contract/loading.js';
import type { Dialect } from '../dialect.js';
import type { SinkSettings } from '../options.js';
import { fitColumn, wantsOwnSpelling } from './fit-column.js';

const TEXT = new Field('', new Utf8(), true);
/** A batch is loaded in pieces of this many rows, so that a server can store one while the next is made into text. */
const PIECE_ROWS = 4096;

interface Piece {
  /** For an upsert: its rows' keys, which are made once however often its load is split. */
  keys?: Keys;
  /** The index in the batch of this piece's first row. */
  readonly first: number;
  readonly length: number;
  readonly columns: readonly Values[];
}

/** A batch whose values have been converted to what their columns hold. */
export class FittedBatch {
  /** What is known to be wrong with a row, by its index. Such a row is in no row set. */
  readonly problems = new Map<number, Problem[]>();
  readonly #pieces: Piece[] = [];

  constructor(
    batch: Batch,
    private readonly plan: Pick<LoadPlan, 'columns' | 'key'>,
    dialect: Dialect,
    settings: SinkSettings,
  ) {
    const fields = fieldsOf(batch.schema);
    let next = 0;
    for (const { length, columns } of chunksOf(batch.table).flatMap(inPieces)) {
      const first = next;
      next += length;
      const fitted = columns.map((data, index) => {
        const column = plan.columns[index];
        const given = { field: fields[index], data };
        const values = wantsOwnSpelling(column.capacity, given.field)
          ? ownSpelling(given, batch.origin, first)
          : given;
        const rules = {
          isKey: plan.key?.includes(column) ?? false,
          isFromText: batch.origin?.rows.text !== undefined,
          timeZone: settings.timeZone,
          refusesNul: dialect.refusesNul,
        };
        return fitColumn(values, column, rules, (row, message, hasRemedy) =>
          this.note(first + row, { code: 'SINK_REJECTED', column: column.name, message, hasRemedy }),
        );
      });
      this.#pieces.push({ first, length, columns: fitted });
    }
  }

  /** Fits only these columns of a batch, which must have them. */
  static ofSome(
    batch: Batch,
    columns: readonly TableColumn[],
    key: readonly TableColumn[],
    dialect: Dialect,
    settings: SinkSettings,
  ): FittedBatch {
    const { fields } = batch.schema;
    const indices = columns.map(({ name }) => fields.indexOf(matchName(name, fields) as Field));
    return new FittedBatch(
      batch.withTable(projectTable(batch.table, indices)),
      { columns, key },
      dialect,
      settings,
    );
  }

  note(row: number, problem: Problem): void {
    const problems = this.problems.get(row) ?? [];
    if (!problems.some(({ column }) => column === problem.column))
      this.problems.set(row, [...problems, problem]);
  }

  /** The good rows of a range, or those of them that pass a test. */
  rowSets(start: number, end: number, passes?: (row: number) => boolean): RowSet[] {
    return this.#pieces.flatMap(({ first, length, columns }) => {
      const from = Math.max(start, first);
      const count = Math.max(Math.min(end, first + length) - from, 0);
      if (count > 0 && !passes && this.problems.size === 0)
        return [{ columns, rows: range(from - first, from - first + count) }];
      const chosen = indicesWhere(
        count,
        (at) => !this.problems.has(from + at) && (passes?.(from + at) ?? true),
      );
      return chosen.length > 0 ? [{ columns, rows: chosen.map((at) => from + at - first) }] : [];
    });
  }

  /** Gives a test for the good rows of a range after which it has no other with the same key. Without a key there is no test. */
  lastOfEachKey(start: number, end: number): ((row: number) => boolean) | undefined {
    const { key, columns } = this.plan;
    if (!key) return undefined;
    const seen = new KeyIndex();
    const isLast = new Uint8Array(end - start);
    for (const piece of this.#pieces.toReversed()) {
      const [from, to] = [Math.max(start, piece.first), Math.min(end, piece.first + piece.length)];
      if (from >= to) continue;
      const parts = key.map((column) => piece.columns[columns.indexOf(column)]);
      const keys = (piece.keys ??= keysOf(
        parts.map(() => TEXT),
        parts.map(({ field, data }) => toText(field, data)),
      ));
      for (let row = to - 1; row >= from; row--)
        if (!this.problems.has(row)) isLast[row - start] = Number(seen.add(keys, row - piece.first));
    }
    return (row) => isLast[row - start] === 1;
  }
}

function inPieces(chunk: Chunk): Chunk[] {
  return Array.from({ length: Math.ceil(chunk.length / PIECE_ROWS) }, (_, index) =>
    sliceChunk(chunk, index * PIECE_ROWS, Math.min((index + 1) * PIECE_ROWS, chunk.length)),
  );
}
