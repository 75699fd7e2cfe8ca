import { type Data, type DataType, Field, makeData, Schema, Struct, type Table } from 'apache-arrow';
import { tableOf, textColumnOf, toText } from '@rowmill/columns';
import { bitmapFor, packTable, setBit, unpackTable } from '@rowmill/columns/internal';
import { Batch, type Source } from '@rowmill/core';
import type { Spool, Workspace } from '@rowmill/core/advanced';
import type { ColumnPairs } from './column-pairs.js';
import { decodeRows } from './records.js';
import type { Difference } from './tally.js';

type Named = readonly [name: string, data: Data];

/** Keeps the rows that differ on disk, and is their source once every table has been compared. */
export class DifferenceRows implements Source {
  readonly #stored: (() => Promise<Uint8Array>)[] = [];
  #spool?: Promise<Spool>;

  /** @param isForSeveral Several tables have different columns, so their values are then given as JSON. */
  constructor(
    private readonly workspace: Workspace,
    private readonly isForSeveral: boolean,
  ) {}

  /** Keeps some of a table's differences. Call it at least once, even with none, so that the columns are known. */
  async add(table: string, columns: ColumnPairs, differences: readonly Difference[]): Promise<void> {
    if (differences.length === 0 && this.#stored.length > 0) return;
    const named = this.isForSeveral ? asJson(table, columns, differences) : sideBySide(columns, differences);
    const spool = await (this.#spool ??= this.workspace.spool());
    this.#stored.push(await spool.put(packTable(tableWith(named))));
  }

  async *read(): AsyncGenerator<Batch> {
    for (const read of this.#stored) yield new Batch(unpackTable(await read()));
  }

  canReadAgain(): Promise<boolean> {
    return Promise.resolve(true);
  }

  async close(): Promise<void> {
    await (await this.#spool?.catch(() => undefined))?.close();
  }
}

function sideBySide(columns: ColumnPairs, differences: readonly Difference[]): Named[] {
  const { pairs, keyCount } = columns;
  const fields = pairs.map(({ field }) => field);
  const either = differences.map(({ a, b }) => a ?? b);
  const shared = decodeRows(either, fields.slice(0, keyCount || undefined)).map((data, at): Named => [
    fields[at].name,
    data,
  ]);
  if (keyCount === 0) return [kindsOf(differences), ...shared];
  const [a, b] = (['a', 'b'] as const).map((side) =>
    decodeRows(
      differences.map((each) => each[side]),
      fields,
    ),
  );
  const others = fields.flatMap(({ name }, at): Named[] =>
    at < keyCount
      ? []
      : [
          [`${name}_a`, a[at]],
          [`${name}_b`, b[at]],
        ],
  );
  return [kindsOf(differences), ...shared, changedColumns(columns, differences), ...others];
}

function asJson(table: string, columns: ColumnPairs, differences: readonly Difference[]): Named[] {
  const fields = columns.pairs.map(({ field }) => field);
  const objects = (rows: Difference['a'][], own: Field<DataType>[]) => {
    const [type, nullBitmap] = [new Struct(own), bitmapFor(rows.length)];
    for (const [at, row] of rows.entries()) if (row && own.length > 0) setBit(nullBitmap, at);
    const data = makeData({ type, length: rows.length, nullBitmap, children: decodeRows(rows, own) });
    return toText(new Field('', type, true), data);
  };
  return [
    ['table', textColumnOf(differences.map(() => table))],
    kindsOf(differences),
    [
      'key',
      objects(
        differences.map(({ a, b }) => a ?? b),
        fields.slice(0, columns.keyCount),
      ),
    ],
    changedColumns(columns, differences),
    [
      'a',
      objects(
        differences.map(({ a }) => a),
        fields,
      ),
    ],
    [
      'b',
      objects(
        differences.map(({ b }) => b),
        fields,
      ),
    ],
  ];
}

function kindsOf(differences: readonly Difference[]): Named {
  return ['difference', textColumnOf(differences.map(({ kind }) => kind))];
}

function changedColumns({ pairs }: ColumnPairs, differences: readonly Difference[]): Named {
  const names = ({ cells }: Difference) => cells.map((cell) => pairs[cell].field.name).join(', ');
  return [
    'changed_columns',
    textColumnOf(differences.map((each) => (each.kind === 'changed' ? names(each) : null))),
  ];
}

/** A name that an earlier column has taken gets underscores after it. */
function tableWith(named: readonly Named[]): Table {
  const taken = new Set<string>();
  const fields = named.map(([name, { type }]) => {
    while (taken.has(name.toLowerCase())) name += '_';
    taken.add(name.toLowerCase());
    return new Field(name, type, true);
  });
  const columns = named.map(([, data]) => data);
  return tableOf(new Schema(fields), [{ length: columns[0].length, columns }]);
}
