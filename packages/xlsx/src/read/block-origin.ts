import { deserialize, serialize } from 'node:v8';
import { JsonText, type Original, type PackedRows, type SourceRows } from '@rowmill/core';
import { cellName, type SheetRow } from './sheet-rows.js';

export interface SheetTable {
  readonly file: string;
  readonly sheet: string;
  /** The table's names by the sheet's columns, and those columns by the names that messages use. */
  readonly names: ReadonlyMap<number, string>;
  readonly columns: ReadonlyMap<string, number>;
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

/** Some rows of a sheet, as their cells were. */
export class BlockOrigin implements SourceRows {
  constructor(
    private readonly block: readonly SheetRow[],
    private readonly table: SheetTable,
    readonly place: SourceRows['place'],
  ) {}

  originals(indices: Uint32Array): Original[] {
    return Array.from(indices, (index) => {
      const values = new Map(
        this.block[index].cells.map(([column, { kind, text }]) => [
          column,
          kind === 'number' || kind === 'boolean' ? new JsonText(text) : text,
        ]),
      );
      return {
        record: Object.fromEntries(
          [...this.table.names].map(([column, name]) => [name, values.get(column) ?? null]),
        ),
      };
    });
  }

  pack(): PackedRows {
    const { table, place } = this;
    return {
      bytes: serialize(this.block),
      place,
      unpack: (bytes) => new BlockOrigin(deserialize(bytes) as SheetRow[], table, place),
    };
  }
}
