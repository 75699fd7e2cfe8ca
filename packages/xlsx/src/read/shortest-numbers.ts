import { Field, Float64, makeData } from 'apache-arrow';
import { toText } from '@rowmill/columns';
import { byteValuesOf } from '@rowmill/columns/internal';
import type { ByteWriter } from '@rowmill/columns/text';
import type { Entries } from './entries.js';

const FIELD = new Field('', new Float64());

/**
 * The shortest spellings of the numbers that a piece of a sheet stores in another way, as Excel stores 1.1 as
 * 1.1000000000000001. They are formatted together, which is several times as fast as making a string of each.
 */
export class ShortestNumbers {
  readonly #indices: number[] = [];
  readonly #texts: ReturnType<typeof byteValuesOf>;
  #next = 0;

  /** @param isNumber Whether an entry is shown as a number, and not as a date or a time. */
  constructor(
    readonly entries: Entries,
    isNumber: (index: number) => boolean,
  ) {
    const values: number[] = [];
    for (let index = 0; index < entries.length; index++) {
      if (entries.type(index) !== 'n' || entries.isPlain(index) || !isNumber(index)) continue;
      if (Number.isNaN(entries.number(index))) continue;
      this.#indices.push(index);
      values.push(entries.number(index));
    }
    this.#texts = byteValuesOf(toText(FIELD, makeData({ type: FIELD.type, data: new Float64Array(values) })));
  }

  /** Writes the number of one of those entries. They must be asked for in their order. */
  write(index: number, out: ByteWriter): void {
    const { bytes, offsets } = this.#texts;
    while (this.#indices[this.#next] < index) this.#next++;
    out.copy(bytes, offsets[this.#next], offsets[this.#next + 1]);
  }
}
