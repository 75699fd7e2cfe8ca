import { type Data, Field, type Schema, Utf8 } from 'apache-arrow';
import { ABSENT, cellText, decodeGrid, type CellRules, textAt, type TextGrid } from '@rowmill/columns';
import {
  DEFAULT_LIMITS,
  type Original,
  type PackedRows,
  type ReadingHints,
  type SourceRows,
} from '@rowmill/core';
import type { Dialect } from '../dialect.js';
import type { SplitLimits } from '../split/records.js';
import { type RowShape, rowsOf } from '../split/rows.js';
import { split } from '../split/split.js';

interface Reading {
  readonly dialect: Dialect;
  readonly limits: SplitLimits;
  readonly shape: RowShape;
  readonly rules: CellRules;
  readonly schema: Schema;
}

/** A decoded chunk's own text. It is split again, on this thread, only when someone asks. */
export class ChunkText implements SourceRows {
  #texts?: Data[];

  constructor(
    private readonly bytes: Uint8Array,
    private readonly reading: Reading,
    readonly place: SourceRows['place'],
  ) {}

  get hints(): ReadingHints {
    const { dialect, shape, rules, schema } = this.reading;
    return {
      isText: true,
      cells: rules,
      layout: { dialect, shape, names: schema.fields.map(({ name }) => name) },
    };
  }

  pack(): PackedRows {
    const { bytes, reading, place } = this;
    return { bytes, place, unpack: (text) => new ChunkText(text, reading, place) };
  }

  /** Only good until this thread next splits something. */
  grid(): TextGrid {
    return this.#split().grid;
  }

  text(column: string): Data | undefined {
    const names = this.reading.schema.fields.map(({ name }) => name);
    this.#texts ??= decodeGrid(
      this.grid(),
      names.map((name) => new Field(name, new Utf8())),
      this.reading.rules,
    ).columns;
    return this.#texts[names.indexOf(column)];
  }

  originals(indices: Uint32Array): Original[] {
    const { records, grid, lines } = this.#split();
    let record = 0;
    return Array.from(indices, (row) => {
      if (grid.rows[row] !== ABSENT) {
        return {
          record: Object.fromEntries(
            this.reading.schema.fields.map(({ name }, column) => [name, cellText(grid, row, column)]),
          ),
        };
      }
      record = records.line.indexOf(lines[row], records.line[record] <= lines[row] ? record : 0);
      return {
        raw: textAt(this.bytes, records.offset[record], records.offset[record + 1]).replace(/\r?\n$|\r$/, ''),
      };
    });
  }

  #split() {
    const { dialect, limits, shape } = this.reading;
    const records = split(this.bytes, dialect, limits);
    return { records, ...rowsOf(records, shape) };
  }
}

/** Splits the mended text of a row, with the hints of the chunk that it came from. */
export function splitRow(raw: string, { layout }: ReadingHints): Map<string, string> | undefined {
  if (!layout) return undefined;
  const { dialect, shape, names } = layout as Pick<Reading, 'dialect' | 'shape'> & { names: string[] };
  const records = split(Buffer.from(`${raw}\n`), dialect, { ...DEFAULT_LIMITS, records: Infinity });
  const { grid } = rowsOf(records, shape);
  if (records.fault || grid.rows.length !== 1 || grid.rows[0] === ABSENT) return undefined;
  // The file's rows may end with a separator, but a value after it has no column.
  for (let column = names.length; column < shape.width; column++)
    if (cellText(grid, 0, column)) return undefined;
  return new Map(names.map((name, column) => [name, JSON.stringify(cellText(grid, 0, column))]));
}
