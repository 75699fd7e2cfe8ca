import { columnIndices, fieldsOf, piecesOf, textsOf, toText } from '@rowmill/columns';
import { type Keys, keysOf, NotedKeys, takeData, wholeRows } from '@rowmill/columns/internal';
import { type Batch, type Context, type Place, quoted } from '@rowmill/core';
import type { ConvertedRows } from '../converted-rows.js';
import { KeyPlaces } from './key-places.js';
import { MissingValueValidator } from './missing-value-validator.js';
import { TableValidator, type Validation } from './table-validator.js';

export interface UniqueKey {
  readonly columns: readonly string[];
  readonly code: 'PK_DUPLICATE' | 'DUPLICATE_VALUE';
}

/**
 * Rejects each row that repeats a key value of an earlier row. A rejected row's values for the other keys stay free for
 * later rows. A key with a null part passes.
 */
export class UniqueKeys extends TableValidator {
  /** @param converted Gives the rows that are bad already. They are told of their repeats, but take no value. */
  constructor(
    private readonly keys: readonly UniqueKey[],
    private readonly converted?: ConvertedRows,
  ) {
    super();
  }

  get needsWholeTable(): string {
    const named = ({ code, columns }: UniqueKey) =>
      `${code === 'PK_DUPLICATE' ? 'primary_key' : 'unique'} (${columns.map(quoted).join(', ')})`;
    return this.keys.map(named).join(', ');
  }

  override open(): Validation {
    let seen: { file?: string; indexes: NotedKeys[]; origins: KeyPlaces[] } | undefined;
    return {
      process: (batch, context) => {
        // In an upsert, a later file's row is meant to overwrite an earlier file's.
        const file =
          context.sinkMode === 'upsert' && batch.numRows > 0 ? batch.origin?.place(0).file : seen?.file;
        if (!seen || seen.file !== file)
          seen = {
            file,
            indexes: this.keys.map(() => new NotedKeys(context.notes?.(`keys ${file ?? ''}`))),
            origins: this.keys.map(() => new KeyPlaces(context.notes?.(`key places ${file ?? ''}`))),
          };
        this.#check(this.converted?.withRejected(batch) ?? { batch }, context, seen.indexes, seen.origins);
        return batch;
      },
    };
  }

  #check(
    { batch, rejected }: { batch: Batch; rejected?: Uint8Array },
    context: Context,
    indexes: readonly NotedKeys[],
    origins: readonly KeyPlaces[],
  ): void {
    const fields = fieldsOf(batch.schema);
    const places = this.keys.map(({ columns }) => columnIndices(batch.schema, columns));

    for (const { first, length, columns } of piecesOf(batch.table)) {
      const parts = places.map((indices) => indices.map((index) => columns[index]));
      const words = places.map((indices, key) =>
        keysOf(
          indices.map((index) => fields[index]),
          parts[key],
        ),
      );
      const sizes = indexes.map(({ size }) => size);
      const isWhole = parts.map(wholeRows);
      const isBad = rejected?.slice(first, first + length) ?? new Uint8Array(length);
      const repeats = repeatsAmong(isBad, indexes, words, isWhole);
      for (const [key, places] of origins.entries()) {
        const takers = takersAmong(isBad, isWhole[key], first, indexes[key].size - sizes[key]);
        places.add(sizes[key], takers, batch.origin);
      }
      for (const [key, rows] of repeats.entries()) {
        if (rows.length === 0) continue;
        const { code, columns: names } = this.keys[key];
        const texts = places[key].map((index) =>
          textsOf(toText(fields[index], takeData(columns[index], Uint32Array.from(rows)))),
        );
        for (const [at, row] of rows.entries()) {
          const values = texts.map((part) => part[at] ?? '');
          const earlier = rowName(
            origins[key].of(indexes[key].ordinalOf(words[key], row)),
            batch.origin?.place(first + row),
          );
          context.reject(batch, first + row, {
            ...{ code, column: names.join(', '), value: values.join(', ') },
            message: `an earlier row has ${names.map((name, part) => `${name} ${quoted(values[part])}`).join(' and ')}${earlier && `: ${earlier}`}`,
            problem: `This is already in ${earlier || 'an earlier row'}`,
            hint: 'Remove one of the two rows, or correct the value.',
          });
        }
      }
    }
    for (const each of [...indexes, ...origins]) each.note();
  }
}

/** Names an earlier row, such as `row 1 (line 2)`. Its file is named if that is not the later row's. */
function rowName(earlier?: Place, later?: Place): string {
  if (earlier?.row === undefined) return '';
  const file = earlier.file !== undefined && earlier.file !== later?.file ? ` of ${earlier.file}` : '';
  return `row ${earlier.row}${earlier.line === undefined ? '' : ` (line ${earlier.line})`}${file}`;
}

/** Lists the `count` rows whose values were added to a key's index, by their indices in the batch. */
function takersAmong(
  isBad: Uint8Array,
  isWhole: (row: number) => boolean,
  first: number,
  count: number,
): Uint32Array {
  const rows = new Uint32Array(count);
  for (let row = 0, at = 0; at < count; row++)
    if (count === isBad.length || (!isBad[row] && isWhole(row))) rows[at++] = first + row;
  return rows;
}

/**
 * Returns, for each key, the rows that repeat one of its values. It marks them in `isBad`, and adds the
 * values of all unmarked rows to the indexes.
 */
function repeatsAmong(
  isBad: Uint8Array,
  indexes: readonly NotedKeys[],
  words: readonly Keys[],
  isWhole: readonly ((row: number) => boolean)[],
): number[][] {
  const repeats = indexes.map((): number[] => []);
  const last = indexes.length - 1;
  for (let row = 0; row < isBad.length; row++) {
    let isNew = isBad[row] === 0;
    // If the row has passed every other key, the last key's value is tested and added in a single lookup.
    for (let key = 0; key <= last; key++) {
      if (!isWhole[key](row)) continue;
      const isRepeat: boolean =
        isNew && key === last ? !indexes[key].add(words[key], row) : indexes[key].has(words[key], row);
      if (isRepeat) repeats[key].push(row);
      isNew = isNew && !isRepeat;
    }
    if (!isNew) isBad[row] = 1;
    for (let key = 0; isNew && key < last; key++) if (isWhole[key](row)) indexes[key].add(words[key], row);
  }
  return repeats;
}

/** What a screen says of an empty cell that must not be. */
export const NEEDS_VALUE: { problem: string; hint?: string } = {
  problem: 'This needs a value',
  hint: 'Fill in the cell.',
};

/** Returns the validator that rejects a null in any column of a primary key. */
export function keyNeedsValues(columns: readonly string[], words = NEEDS_VALUE): MissingValueValidator {
  return new MissingValueValidator(columns, {
    code: 'PK_NULL',
    message: 'the primary key needs a value',
    ...words,
  });
}

/**
 * Checks that some columns together identify each row. A null in one of them is `PK_NULL`, and a row with the same
 * values as an earlier one is `PK_DUPLICATE`.
 *
 * @example
 * const result = new PrimaryKeyValidator(['order_id', 'line']).validate(lines);
 */
export class PrimaryKeyValidator extends UniqueKeys {
  constructor(private readonly columns: readonly string[]) {
    super([{ columns, code: 'PK_DUPLICATE' }]);
  }

  override open(): Validation {
    const [values, unique] = [keyNeedsValues(this.columns), super.open()];
    return { process: (batch, context) => unique.process(values.process(batch, context), context) };
  }
}

/**
 * Checks that no two rows have the same values in some columns taken together, and reports `DUPLICATE_VALUE` for each
 * repeat. A row with a null in one of the columns passes.
 *
 * @example
 * const result = new UniqueValueValidator(['email']).validate(customers);
 */
export class UniqueValueValidator extends UniqueKeys {
  constructor(columns: readonly string[]) {
    super([{ columns, code: 'DUPLICATE_VALUE' }]);
  }
}
