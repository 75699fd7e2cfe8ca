import { type Data, DataType, type Field, Schema, type Table, vectorFromArray } from 'apache-arrow';
import {
  type Chunk,
  chunksOf,
  columnIndices,
  fieldsOf,
  nameOfType,
  piecesOf,
  projectTable,
  tableOf,
  textsOf,
  toText,
} from '@rowmill/columns';
import {
  comparableKeys,
  joinChunks,
  joinedChunk,
  keyFamilyOf,
  KeyIndex,
  keysOf,
  takeData,
  wholeRows,
  withoutTableTags,
} from '@rowmill/columns/internal';
import { type Batch, type Context, isFailure, type Operator, quoted, RowmillError } from '@rowmill/core';

interface Settings {
  readonly table: string;
  readonly on: Readonly<Record<string, string>>;
  readonly added: ReadonlyMap<string, string>;
  readonly keepsMissing: boolean;
}

/** One run's lookup, with the other table's keys and the columns to add. */
export class LookupOperator implements Operator {
  readonly #keys = new KeyIndex({ numbersKeys: true });
  readonly #ownKey: Field<DataType>[];
  readonly #ownIndices: number[];
  #encode = comparableKeys;
  #fields: Field<DataType>[] = [];
  /** The columns to add, with a row for each key by its number, and then a row of nulls. */
  #values: readonly Data[] = [];

  private constructor(
    private readonly settings: Settings,
    schema: Schema,
  ) {
    this.#ownIndices = columnIndices(schema, Object.keys(settings.on));
    this.#ownKey = this.#ownIndices.map((index) => fieldsOf(schema)[index]);
    const column = schema.fields.find(({ name }) => settings.added.has(name))?.name;
    if (column === undefined) return;
    const message = `lookup would add a second column named ${quoted(column)}. Drop the first, or give the new one another name with columns: { new_name: ${settings.added.get(column)} }.`;
    throw new RowmillError('SCHEMA_MISMATCH', message, { column });
  }

  static async open(settings: Settings, schema: Schema, context: Context): Promise<LookupOperator> {
    const operator = new LookupOperator(settings, schema);
    await operator.#load(context);
    return operator;
  }

  process(batch: Batch, context: Context): Batch {
    const chunks = Array.from(piecesOf(batch.table), ({ first, length, columns }) => {
      const key = this.#ownIndices.map((index) => columns[index]);
      const found = this.#find(key);
      if (!this.settings.keepsMissing) this.#rejectMissing(found, key, batch, first, context);
      return { length, columns: [...columns, ...this.#values.map((data) => takeData(data, found))] };
    });
    return batch.withTable(tableOf(new Schema([...batch.schema.fields, ...this.#fields]), chunks));
  }

  async #load({ rowsOf, signal }: Context): Promise<void> {
    const { table, on, added } = this.settings;
    const chunks: Chunk[] = [];
    let values: Table | undefined;
    for await (const batch of rowsOf?.(table) ?? []) {
      signal.throwIfAborted();
      const key = this.#columnsOf(batch, Object.values(on));
      if (!values) this.#chooseEncoding(fieldsOf(key.schema));
      values = joinChunks(this.#columnsOf(batch, [...added.values()]));
      const keyed = this.#addKeys(key, batch);
      for (const { columns } of chunksOf(values))
        chunks.push({ length: keyed.length, columns: columns.map((data) => takeData(data, keyed)) });
    }
    if (!values)
      throw new RowmillError('COLUMN_NOT_FOUND', `${quoted(table)} has no rows and no columns to look up`);
    const fields = fieldsOf(values.schema);
    chunks.push({ length: 1, columns: fields.map(({ type }) => vectorFromArray([null], type).data[0]) });
    this.#values = joinedChunk(values.schema, chunks).columns;
    this.#fields = Array.from(added.keys(), (name, at) =>
      withoutTableTags(fields[at].clone({ name, nullable: true })),
    );
  }

  #columnsOf({ table, schema }: Batch, names: readonly string[]): Table {
    try {
      return projectTable(table, columnIndices(schema, names));
    } catch (error) {
      if (!isFailure(error)) throw error;
      throw new RowmillError(error.code, `in ${quoted(this.settings.table)}, ${error.message}`, error);
    }
  }

  #chooseEncoding(theirs: readonly Field<DataType>[]): void {
    for (const [at, own] of this.#ownKey.entries()) {
      const [family, other] = [own, theirs[at]].map(keyFamilyOf);
      if (!family || !other || family === other) continue;
      const message = `lookup would compare ${nameOfType(own.type)} with ${nameOfType(theirs[at].type)}, the type of ${quoted(theirs[at].name)} in ${quoted(this.settings.table)}. Declare both columns with one type.`;
      throw new RowmillError('DTYPE_MISMATCH', message, { column: own.name });
    }
    // Integers of one type compare as they are, which saves spelling them out.
    const isAlike = ({ type }: Field<DataType>, at: number) =>
      DataType.isInt(type) && nameOfType(type) === nameOfType(theirs[at].type);
    if (this.#ownKey.every(isAlike)) this.#encode = keysOf;
  }

  /** Numbers the keys of some of the other table's rows, and gives the rows that have one. */
  #addKeys(key: Table, { origin }: Batch): Uint32Array {
    const fields = fieldsOf(key.schema);
    const keyed: number[] = [];
    for (const { first, length, columns } of piecesOf(key)) {
      const [words, isWhole] = [this.#encode(fields, columns), wholeRows(columns)];
      for (let row = 0; row < length; row++) {
        if (!isWhole(row)) continue;
        keyed.push(first + row);
        if (this.#keys.add(words, row)) continue;
        const { table } = this.settings;
        const message = `an earlier row also has ${describe(fields, columns)(row)}, so a lookup in ${quoted(table)} can't tell which is meant. Remove one, or dedupe the table.`;
        const column = fields.map(({ name }) => name).join(', ');
        throw new RowmillError('DUPLICATE_VALUE', message, { ...origin?.place(first + row), table, column });
      }
    }
    return Uint32Array.from(keyed);
  }

  /** Gives each row's place among the values. A key with a null finds nothing, since none such was added. */
  #find(key: readonly Data[]): Uint32Array {
    const [keys, words] = [this.#keys, this.#encode(this.#ownKey, key)];
    const found = new Uint32Array(key[0].length);
    for (let row = 0; row < found.length; row++) found[row] = keys.find(words, row) ?? keys.size;
    return found;
  }

  #rejectMissing(
    found: Uint32Array,
    key: readonly Data[],
    batch: Batch,
    first: number,
    context: Context,
  ): void {
    const none = this.#keys.size;
    const column = this.#ownKey.map(({ name }) => name).join(', ');
    let keyAt: ReturnType<typeof describe> | undefined;
    for (let row = found.indexOf(none); row >= 0; row = found.indexOf(none, row + 1)) {
      keyAt ??= describe(this.#ownKey, key);
      const message = `${quoted(this.settings.table)} has no match for ${keyAt(row)}`;
      context.reject(batch, first + row, { code: 'LOOKUP_FAILED', column, message });
    }
  }
}

/** Returns a function that words a row's key for a message. */
function describe(fields: readonly Field<DataType>[], columns: readonly Data[]): (row: number) => string {
  const part = (field: Field<DataType>, data: Data) => {
    const [text] = textsOf(toText(field, data));
    return text === null ? `an empty ${field.name}` : `${field.name} ${quoted(text)}`;
  };
  return (row) => fields.map((field, at) => part(field, columns[at].slice(row, 1))).join(' and ');
}
