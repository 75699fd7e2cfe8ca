import { DataType, Field, Int64, makeData, Schema, type Table } from 'apache-arrow';
import * as z from 'zod';
import { type Finding, quoted } from '@rowmill/core';
import { counted } from '@rowmill/core/advanced';
import { changeLeaves } from '../arrow/leaves.js';
import { chunksOf, fieldsOf, tableOf } from '../arrow/tables.js';
import { periodAsText } from './periods.js';

/** A named index of evenly spaced numbers. pandas stores only its bounds, while any other index is a column. */
interface RangeIndex {
  readonly name: string;
  readonly start: bigint;
  readonly stop: bigint;
  readonly step: bigint;
}

/** pandas itself stores an index under this name when a column already has the index's name. */
const SPARE_NAME = '__index_level_0__';

/**
 * What pandas noted about the data frame that a Parquet or Arrow file was written from. Without it, a period would be
 * read as a bare number, and a named index of evenly spaced numbers would be lost.
 */
export class PandasFrame {
  readonly #index?: RangeIndex;
  readonly #dtypes: ReadonlyMap<unknown, unknown>;

  /**
   * @param note The file's metadata under the key `pandas`, if it has any.
   * @param rows How many rows the file has.
   */
  constructor(
    note: string | undefined,
    private readonly rows: number,
  ) {
    const frame = note === undefined ? undefined : frameIn(note);
    this.#index = frame?.index_columns.find(Boolean);
    this.#dtypes = new Map(frame?.columns.map((column) => [column.field_name, column.numpy_type]));
  }

  /**
   * Returns some of the file's rows with their periods as text, and with the index as the last column.
   * @param before How many of the file's rows come before these.
   */
  restore(table: Table, before: number): Table {
    const spelled = changeLeaves(table, (leaf, column) => {
      const frequency = this.#frequencyOf(leaf, column);
      return frequency === undefined ? undefined : periodAsText(leaf, column, frequency);
    });
    return this.#withIndex(spelled, before);
  }

  /** Returns the frequency of a leaf that holds pandas periods, or undefined for any other leaf. */
  #frequencyOf(leaf: Field<DataType>, column: string): string | undefined {
    const { type, metadata } = leaf;
    if (!DataType.isInt(type) || type.bitWidth !== 64) return undefined;
    if (metadata.get('ARROW:extension:name') === 'pandas.period')
      return parsed(z.object({ freq: z.string() }), metadata.get('ARROW:extension:metadata'))?.freq ?? '';
    return leaf.name === column ? /^period\[(.+)\]$/.exec(String(this.#dtypes.get(column)))?.[1] : undefined;
  }

  /**
   * A warning that the index can't be restored because the file has only some of the frame's rows, as a part
   * of a partitioned data set does.
   */
  get lostIndex(): Finding | undefined {
    if (!this.#index || this.rows === 0 || this.#indexLength() === this.rows) return undefined;
    const message = `the pandas index ${quoted(this.#index.name)} is noted for ${counted(this.#indexLength(), 'row')}, but the file has ${counted(this.rows, 'row')}, so it is left out. Have the file written with index=True.`;
    return { severity: 'warning', code: 'INDEX_LOST', message };
  }

  #withIndex(table: Table, before: number): Table {
    if (!this.#index || this.lostIndex) return table;
    const fields = fieldsOf(table.schema);
    const name = [this.#index.name, SPARE_NAME].find((each) => !fields.some((field) => field.name === each));
    if (name === undefined) return table;
    const { start, step } = this.#index;
    const type = new Int64();
    let next = start + step * BigInt(before);
    const chunks = chunksOf(table).map(({ length, columns }) => {
      const data = new BigInt64Array(length);
      for (let row = 0; row < length; row++, next += step) data[row] = next;
      return { length, columns: [...columns, makeData({ type, length, data })] };
    });
    return tableOf(new Schema([...fields, new Field(name, type, true)]), chunks);
  }

  #indexLength(): number {
    const { start = 0n, stop = 0n, step = 1n } = this.#index ?? {};
    return Math.max(Math.ceil(Number(stop - start) / Number(step)), 0);
  }
}

function frameIn(note: string) {
  const bound = z
    .string()
    .regex(/^-?\d{1,19}$/)
    .transform(BigInt);
  const rangeIndex = z.object({
    kind: z.literal('range'),
    name: z.union([z.string(), z.number()]).transform(String),
    start: bound,
    stop: bound,
    step: bound.refine((step) => step !== 0n),
  });
  const frame = z.object({
    index_columns: z.array(rangeIndex.optional().catch(undefined)).catch([]),
    columns: z.array(z.object({ field_name: z.unknown(), numpy_type: z.unknown() })).catch([]),
  });
  // The bounds are put in quotes, because JSON.parse would round those past 2^53.
  return parsed(frame, note.replace(/("(?:start|stop|step)":\s*)(-?\d+)(?=\s*[,}])/g, '$1"$2"'));
}

/** Parses JSON metadata, or returns undefined if it isn't as pandas writes it. */
function parsed<Note>(schema: z.ZodType<Note>, json = 'null'): Note | undefined {
  try {
    return schema.parse(JSON.parse(json));
  } catch {
    return undefined;
  }
}
