import { type Data, Field, Utf8 } from 'apache-arrow';
import { ABSENT } from '@rowmill/columns/text';
import type { Limits } from '@rowmill/core';
import { JsonText, type Original, type PackedRows, type SourceRows } from '@rowmill/core/advanced';
import { compactJson } from './json-text.js';
import { nodeAt, TapeColumns } from './tape-columns.js';
import { Kind, ROOT, Tape } from './tape.js';

/**
 * Holds a decoded chunk's original text for its batch's origin. The text is scanned again, on this thread,
 * only when it is asked for.
 */
export class ChunkText implements SourceRows {
  #texts?: Map<string, Data>;
  /** Where each record's line starts, once the whole chunk has been scanned for its originals. */
  #starts?: Int32Array;

  /**
   * @param columns Each column's name, with the keys that lead to it.
   * @param leftOut The keys that lead to the columns that were not decoded. A dead letter still has their values.
   */
  constructor(
    private readonly bytes: Uint8Array,
    private readonly columns: readonly (readonly [string, readonly string[]])[],
    private readonly leftOut: readonly (readonly string[])[],
    private readonly limits: Limits,
    readonly place: SourceRows['place'],
    readonly hints: SourceRows['hints'],
  ) {}

  pack(): PackedRows {
    const { bytes, columns, leftOut, limits, place, hints } = this;
    return { bytes, place, unpack: (text) => new ChunkText(text, columns, leftOut, limits, place, hints) };
  }

  text(column: string): Data | undefined {
    if (!this.#texts) {
      const decoder = new TapeColumns(new Tape(this.bytes, this.limits));
      this.#texts = new Map(
        this.columns.map(([name, keys]) => [name, decoder.column(new Field(name, new Utf8()), keys)]),
      );
    }
    return this.#texts.get(column);
  }

  originals(wanted: Uint32Array): Original[] {
    const { tape, indices } = this.#scan(wanted);
    const valuesAt = (node: number | undefined) => tape.bySlot(tape.valuesOf(node), tape.slotCount(ROOT));
    const records = valuesAt(ROOT);
    const columns = this.columns.map(([name, keys]) => [name, valuesAt(nodeAt(tape, keys))] as const);
    const original = (value: number) => {
      if (tape.kindOf(value) === Kind.Null) return null;
      return tape.kindOf(value) === Kind.String
        ? tape.textOf(value)
        : new JsonText(compactJson(tape.textOf(value)));
    };
    const others = new Map(Array.from(indices, (row) => [row, [] as [string, number][]]));
    for (const keys of this.leftOut)
      for (const value of tape.valuesOf(nodeAt(tape, keys)))
        others.get(tape.placeOf(value).index)?.push([keys.join('.'), value]);
    return Array.from(indices, (row) => {
      if (tape.kindOf(records[row]) !== Kind.Object) return { raw: tape.textOf(records[row]) };
      const present = columns.filter(([, values]) => values[row] !== ABSENT);
      const record = Object.fromEntries(present.map(([name, values]) => [name, original(values[row])]));
      const more = others.get(row)?.filter(([name]) => !Object.hasOwn(record, name)) ?? [];
      if (more.length === 0) return { record };
      return {
        record: { ...record, ...Object.fromEntries(more.map(([name, value]) => [name, original(value)])) },
      };
    });
  }

  /** Gives a tape that has these rows, and their indices on it. Many bad rows are asked for a few at a time. */
  #scan(rows: Uint32Array): { tape: Tape; indices: Uint32Array } {
    const sorted = rows.toSorted();
    const [first, last] = this.#starts ? [sorted[0], sorted[rows.length - 1]] : [0, 0];
    const tape = new Tape(this.bytes.subarray(this.#starts?.[first], this.#starts?.[last + 1]), this.limits);
    this.#starts ??= tape.recordStarts();
    return { tape, indices: rows.map((row) => row - first) };
  }
}
