import { deserialize, serialize } from 'node:v8';
import type { DataType } from 'apache-arrow';
import { standInFor } from '@rowmill/columns/internal';
import { JsonText, type Original, type PackedRows, type SourceRows } from '@rowmill/core/advanced';
import type { Cell, DateSystem } from './cell-values.js';
import { textFor } from './declared-text.js';
import { type BlockData, SheetBlock } from './sheet-block.js';
import { cellName } from './sheet-rows.js';

export interface SheetTable {
  readonly file: string;
  readonly sheet: string;
  /**
   * The name of each of the sheet's columns. `columns` maps the other way, from the names that messages use.
   */
  readonly names: ReadonlyMap<number, string>;
  readonly columns: ReadonlyMap<string, number>;
  /** The declared type of each of the sheet's columns that has one. */
  readonly types: ReadonlyMap<number, DataType>;
  readonly dateSystem: DateSystem;
}

export function placeIn(
  { file, sheet }: Pick<SheetTable, 'file' | 'sheet'>,
  line: number,
  index: number,
  column?: number,
) {
  return { file, line, row: index + 1, cell: cellName(sheet, line, column) };
}

export function placesOf(table: SheetTable, lines: Uint32Array, before: number): SourceRows['place'] {
  return (index, column = '') => placeIn(table, lines[index], before + index, table.columns.get(column));
}

/** Holds a block's original cells for its batch's origin, so that a dead letter can keep them. */
export class BlockOrigin implements SourceRows {
  constructor(
    private readonly block: SheetBlock,
    private readonly table: SheetTable,
    readonly place: SourceRows['place'],
  ) {}

  originals(indices: Uint32Array): Original[] {
    return Array.from(indices, (index) => {
      const values = new Map(
        this.block.row(index).cells.map(([column, cell]) => [column, this.#valueOf(column, cell)]),
      );
      return {
        record: Object.fromEntries(
          [...this.table.names].map(([column, name]) => [name, values.get(column) ?? null]),
        ),
      };
    });
  }

  /**
   * Returns a cell's value for a dead letter. A replay can't see the cell's format, so a number in a declared
   * column is given as it was meant, such as a serial number as its date.
   */
  #valueOf(column: number, cell: Cell): unknown {
    const { types, dateSystem } = this.table;
    if (cell.kind === 'halved') return standInFor(Buffer.from(cell.text));
    if (cell.kind !== 'number') return cell.kind === 'boolean' ? new JsonText(cell.text) : cell.text;
    const type = types.get(column);
    const text = type ? textFor(type, cell, dateSystem) : cell.text;
    return Number.isNaN(Number(text)) ? text : new JsonText(text === cell.text ? text : String(Number(text)));
  }

  pack(): PackedRows {
    const { table, place } = this;
    return {
      bytes: serialize(this.block.data),
      place,
      unpack: (bytes) => new BlockOrigin(new SheetBlock(deserialize(bytes) as BlockData), table, place),
    };
  }
}
