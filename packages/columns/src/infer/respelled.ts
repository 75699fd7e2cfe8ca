// This file finds codes such as 345.1 and 345.10, which would become one number. That needs a set of a
// column's values, so it takes a pass of its own, made only over the columns whose evidence leaves room for
// such a pair.
import { type Data, type DataType, Field, Schema, Utf8 } from 'apache-arrow';
import type { Batch, ReadContext } from '@rowmill/core';
import type { Profile, ReadPlan } from '@rowmill/core/advanced';
import { byteValuesOf } from '../arrow/byte-values.js';
import { isNumeric } from '../arrow/type-names.js';
import { KeyIndex } from '../kernels/key-index.js';
import { keysOf } from '../kernels/keys.js';
import { piecesOf } from '../kernels/pieces.js';
import { ByteWriter } from '../text/byte-writer.js';
import { convertColumn } from '../text/convert.js';
import { type Spelling, withSpelling } from '../text/spelling.js';
import { textsOf } from '../text/text-columns.js';
import type { MergedColumn, TableEvidence } from './merge-columns.js';

/**
 * A function with which `settleColumns` reads a file again. It decodes the file of the profile at index `at`
 * by the given plan.
 */
export type ReadAgain = (
  at: number,
  plan: ReadPlan,
  context: ReadContext,
) => AsyncIterable<Batch> | Iterable<Batch>;

const [ZERO, NINE, MINUS] = Buffer.from('09-');

/**
 * Returns whether a column may hold one number in two spellings. That takes a number that ends in a needless
 * zero, and one with fewer places.
 */
export function mayBeRespelled({ isDeclared, field, evidence }: MergedColumn): boolean {
  return !isDeclared && isNumeric(field.type) && evidence.fewestPlaces < evidence.paddedPlaces;
}

/**
 * Finds each column's first number that was seen before with other places, adds it to its file's evidence,
 * and returns whether it found any.
 */
export async function noteRespelled(
  columns: readonly MergedColumn[],
  profiles: readonly Profile[],
  context: ReadContext,
  readAgain: ReadAgain,
): Promise<boolean> {
  const searches = new Map(
    columns.filter(mayBeRespelled).map((column) => [column, new SeenNumbers(column.field.type)]),
  );
  const suspects = searches.size;
  for (const [at, { evidence, layout }] of profiles.entries()) {
    const parts = [...searches.keys()].flatMap((column) =>
      column.parts.filter(({ table }) => table === at).map((part) => ({ column, ...part })),
    );
    if (parts.length === 0) continue;
    const fields = (evidence as TableEvidence).columns.map(({ name }) => new Field(name, new Utf8(), true));
    for await (const batch of readAgain(at, { schema: new Schema(fields), layout }, unheard(context))) {
      context.signal.throwIfAborted();
      for (const { first, columns: texts } of piecesOf(batch.table)) {
        for (const { column, index, spelling, evidence: own } of parts) {
          const row = searches.get(column)?.add(texts[index], spelling);
          if (row === undefined) continue;
          const sample = textsOf(texts[index].slice(row, 1))[0] as string;
          const place = batch.origin?.place(first + row);
          own.kinds.respelled = { count: 1, sample, first: { row: 1, ...place } };
          searches.delete(column);
        }
      }
      if (!parts.some(({ column }) => searches.has(column))) break;
    }
  }
  return searches.size < suspects;
}

/** Returns a context that drops all messages, since the pass that yields the rows reports them again. */
export function unheard(context: ReadContext): ReadContext {
  return {
    ...context,
    report: () => undefined,
    reject: () => true,
    progress: () => undefined,
    ...{ declared: undefined, checkpoint: undefined, keepsText: false, maxRecords: undefined },
  };
}

/** Remembers a column's distinct numbers that have a decimal mark, and how many places each first had. */
class SeenNumbers {
  readonly #numbers = new KeyIndex({ numbersKeys: true });
  readonly #places = new ByteWriter();

  constructor(private readonly type: DataType) {}

  /** Adds a piece of the column, and returns the first row whose number has been seen with other places. */
  add(text: Data, spelling: Spelling): number | undefined {
    const field = withSpelling(new Field<DataType>('', new Utf8(), true), spelling);
    const { data } = convertColumn(field, text, this.type, {});
    const keys = keysOf([new Field('', this.type, true)], [data]);
    const { bytes, offsets } = byteValuesOf(text);
    const mark = spelling.decimalMark.charCodeAt(0);
    for (let row = 0; row < text.length; row++) {
      const places = placesIn(bytes, offsets[row], offsets[row + 1], mark);
      if (places === 0) continue;
      const number = this.#numbers.numberOf(keys, row);
      if (number === this.#places.length) this.#places.byte(places);
      else if (this.#places.bytes[number] !== places % 256) return row;
    }
    return undefined;
  }
}

/**
 * Counts the digits after a number's decimal mark. It returns 0 for a number with no mark, or with an
 * exponent.
 */
function placesIn(bytes: Uint8Array, start: number, end: number, mark: number): number {
  const last = bytes[end - 1] === MINUS ? end - 1 : end;
  let at = last - 1;
  while (at >= start && bytes[at] >= ZERO && bytes[at] <= NINE) at--;
  return at >= start && bytes[at] === mark ? last - at - 1 : 0;
}
