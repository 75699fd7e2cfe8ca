import { Data, DataType, type Field, RecordBatch, Schema, Struct, Table } from 'apache-arrow';

/**
 * Arrow knows the tables of its other copies, such as a plugin's, but not their types. It takes those
 * for the null type, and so would write their columns with no values.
 */
export function acceptTypesOfOtherCopies(base: typeof DataType): void {
  function value(this: unknown, type: unknown): boolean {
    return this === base ? base.isDataType(type) : Function.prototype[Symbol.hasInstance].call(this, type);
  }
  Object.defineProperty(base, Symbol.hasInstance, { value, configurable: true });
}

acceptTypesOfOtherCopies(DataType);

/** Rows that lie in one piece: one `Data` for each column, all of this length. */
export interface Chunk {
  readonly length: number;
  readonly columns: readonly Data[];
}

export function fieldsOf(holder: Schema | DataType): Field<DataType>[] {
  return ('fields' in holder ? holder.fields : (holder.children ?? [])) as Field<DataType>[];
}

export function chunksOf(table: Table): Chunk[] {
  return table.batches
    .filter((batch) => batch.numRows > 0)
    .map((batch) => ({ length: batch.numRows, columns: batch.data.children }));
}

/** Arrow's own constructors reorder names like `2024` and compare types by class, so tables are made here. */
export function tableOf(schema: Schema, chunks: readonly Chunk[]): Table {
  const own = withLinearBatches(new Schema(schema.fields, schema.metadata));
  const type = new Struct(own.fields);
  const batches = chunks
    .filter(({ length }) => length > 0)
    .map(({ length, columns }) => new RecordBatch(own, new Data(type, 0, length, 0, {}, [...columns])));
  return new Table(own, batches);
}

/** The columns at these indices, as the given fields. No value is copied. */
export function projectTable(
  table: Table,
  indices: readonly number[],
  fields: Field[] = indices.map((index) => fieldsOf(table.schema)[index]),
): Table {
  const chunks = chunksOf(table).map(({ length, columns }) => ({
    length,
    columns: indices.map((index) => columns[index]),
  }));
  // The table's metadata (pandas keeps its index there) describes the old columns, so it is left behind.
  return tableOf(new Schema(fields), chunks);
}

/**
 * Each `RecordBatch` merges its schema with itself, name by name. That is quadratic in the number of
 * columns and mixes up those that share a name, so a merge with the very same fields is skipped.
 */
export function withLinearBatches(schema: Schema): Schema {
  const isOwn = (fields: unknown) =>
    Array.isArray(fields) &&
    fields.length === schema.fields.length &&
    fields.every((field, index) => field === schema.fields[index]);
  const merge = schema.assign.bind(schema);
  return Object.defineProperty(schema, 'assign', {
    value: (...args: Field[]) => (args.length === 1 && isOwn(args[0]) ? schema : merge(...args)),
  });
}
