import type { Field } from 'apache-arrow';
import { fieldsOf, piecesOf, slice } from '@rowmill/columns';
import { matchName, release } from '@rowmill/columns/internal';
import type { Batch } from '@rowmill/core';
import { type ColumnPairs, pairColumns, type Shape, type Terms } from './column-pairs.js';
import type { TableDiff } from './diff-result.js';
import { type Both, lastOfEachKey, unequalRows } from './match-rows.js';
import { pairedByKey, unpaired } from './pair-by-key.js';
import { Buckets, type Room } from './piles.js';
import { encodeRecords, rowsIn } from './records.js';
import { type Difference, differenceOf, Tally } from './tally.js';

const ROWS_AT_ONCE = 2 ** 15;

/** What a comparison tells its caller as it ends. */
interface Listener {
  /** Gets all the differences in turn. They are valid until it resolves. */
  differences(some: readonly Difference[]): Promise<void>;
  isOmitted(column: string): boolean;
}

/** Compares the rows of one table's two sides, once the columns of both are known. */
export class TableComparison {
  readonly columns: ColumnPairs;
  readonly #buckets: Both<Buckets>;
  readonly #rows = { a: 0, b: 0 };
  readonly #keepsLast: boolean;
  readonly #rejectedKeys = new Set<string>();
  /** The indices among the pairs of the columns in `partitionBy`, and the values that A has there. */
  readonly #partitions?: { cells: number[]; seen: Set<string> };

  constructor(
    shapes: Both<Shape>,
    private readonly terms: Terms,
    private readonly room: Room,
  ) {
    this.columns = pairColumns(shapes, terms);
    this.#keepsLast = terms.isKeyed === true && this.columns.keyCount > 0;
    this.#buckets = {
      a: new Buckets(room, { byKey: this.#keepsLast, depth: 1 }),
      b: new Buckets(room, { byKey: false, depth: 1 }),
    };
    const fields: Field[] = this.columns.pairs.map(({ field }) => field);
    const cells = terms.partitionBy?.map((name) => fields.indexOf(matchName(name, fields) as Field));
    if (cells?.length)
      this.#partitions = {
        cells: cells.filter((cell) => cell >= 0).sort((one, other) => one - other),
        seen: new Set(),
      };
  }

  /** Takes one side's next rows. Either side may come first. */
  async add(side: 'a' | 'b', batch: Batch): Promise<void> {
    const { pairs, keyCount } = this.columns;
    const fields = fieldsOf(batch.schema);
    for (let start = 0; start < batch.numRows && pairs.length > 0; start += ROWS_AT_ONCE) {
      this.room.signal.throwIfAborted();
      const { table } = slice(batch, start, Math.min(start + ROWS_AT_ONCE, batch.numRows));
      for (const { first, columns } of piecesOf(table)) {
        const converted = pairs.map(({ indices: { [side]: at }, convert }) =>
          convert[side]({ field: fields[at], data: columns[at] }, batch.origin, start + first),
        );
        const records = encodeRecords(converted, keyCount, this.#rows[side] + start + first);
        if (side === 'a' && this.#partitions)
          for (const row of rowsIn(records)) this.#partitions.seen.add(row.cellsAt(this.#partitions.cells));
        await this.#buckets[side].add(records);
        release([records]);
      }
    }
    this.#rows[side] += batch.numRows;
  }

  /** Takes some columns of rows that A's pipeline rejected. B's rows of their keys are then no difference. */
  addRejected({ table, origin }: Batch): void {
    const fields = fieldsOf(table.schema);
    const key = this.columns.pairs.slice(0, this.columns.keyCount);
    const indices = key.map(({ field }) => fields.findIndex(({ name }) => name === field.name));
    if (key.length === 0 || indices.includes(-1)) return;
    for (const { first, columns } of piecesOf(table, indices)) {
      const converted = key.map(({ convert }, at) =>
        convert.a({ field: fields[indices[at]], data: columns[at] }, origin, first),
      );
      for (const row of rowsIn(encodeRecords(converted, key.length, 0))) this.#rejectedKeys.add(row.key);
    }
  }

  /** Compares all the rows that were added. */
  async finish(listener: Listener): Promise<TableDiff> {
    const { room, columns } = this;
    const { pairs, keyCount, onlyIn, leftOut } = columns;
    const { allowsExtra = false } = this.terms;
    const a = this.#keepsLast ? await lastOfEachKey(this.#buckets.a.piles, room) : this.#buckets.a.piles;
    const left = await unequalRows({ a, b: this.#buckets.b.piles }, room);
    const same = a.reduce((sum, { rows }) => sum + rows, 0) - left.a.rows;

    const tally = new Tally(pairs);
    let allowed = 0;
    for await (const some of keyCount > 0 ? pairedByKey(left, room) : unpaired(left)) {
      const inScope = some.filter((pair) => this.#isInScope(pair));
      const differences = inScope.filter((pair) => pair.a !== undefined || !allowsExtra).map(differenceOf);
      allowed += inScope.length - differences.length;
      for (const difference of differences) tally.add(difference);
      await listener.differences(differences);
    }
    await listener.differences([]);

    // With no column in common, no row has anything by which it could equal another.
    const rows =
      pairs.length === 0
        ? { same, changed: 0, missing: this.#rows.a, extra: this.#rows.b }
        : { same, ...tally.rows, extra: tally.rows.extra + allowed };
    const unlike = rows.changed + rows.missing + (allowsExtra ? 0 : rows.extra);
    const compared = pairs.map(({ field: { name }, types }, at) => ({
      name,
      typeInA: types.a,
      typeInB: types.b,
      changed: tally.cells[at],
    }));
    return {
      isSame: unlike + onlyIn.a.length + onlyIn.b.length === 0,
      rows,
      key: compared.slice(0, keyCount).map(({ name }) => name),
      columns: { compared, onlyInA: onlyIn.a, onlyInB: onlyIn.b, leftOut },
      allowsExtra,
      examples: tally.examples((column) => listener.isOmitted(column)),
    };
  }

  /** Whether a run answers for this row. It doesn't for B's rows in other partitions, or of keys that it rejected. */
  #isInScope({ a, b }: Pick<Difference, 'a' | 'b'>): boolean {
    if (a || !b) return true;
    if (this.#rejectedKeys.size > 0 && this.#rejectedKeys.has(b.key)) return false;
    return this.#partitions?.seen.has(b.cellsAt(this.#partitions.cells)) ?? true;
  }
}
