import { Field, Schema } from 'apache-arrow';
import { fromRecords, type RowRecord, type TypeName, typeNamed } from '@rowmill/columns';
import { MOST_CELLS_IN_BATCH } from '@rowmill/columns/internal';
import { Batch, quoted, type ReadContext, RowmillError, type Source } from '@rowmill/core';
import { RecordFields } from './record-fields.js';
import { SparseRecordsGuard } from './sparse-records.js';

const RECORDS_PER_BATCH = 4096;

type Records = Iterable<object> | AsyncIterable<object>;

/** What `new RecordSource` takes beside its records. */
export interface RecordSourceOptions {
  /** Names the table in results and messages. */
  readonly name?: string;
  /** Each column's type. With them, the records stream. Without them, all are read first, because any could change a type. */
  readonly columns?: Readonly<Record<string, TypeName>>;
  /** What becomes of a field that is not in `columns`. By default the rules say. With `keep`, all records are read first. */
  readonly extraColumns?: 'keep' | 'drop' | 'fail' | undefined;
}

/**
 * A source of rows from plain objects. A value that its column's type can't hold exactly makes its row bad.
 *
 * @example
 * const source = new RecordSource([{ id: 1, price: '9.90' }], { columns: { id: 'integer', price: 'decimal(12,2)' } });
 */
export class RecordSource implements Source {
  readonly name?: string;
  readonly #declared?: Schema;
  readonly #extraColumns: RecordSourceOptions['extraColumns'];
  #isRead = false;

  constructor(
    private readonly records: Records,
    { name, columns, extraColumns }: RecordSourceOptions = {},
  ) {
    if (extraColumns !== undefined && !(columns && ['keep', 'drop', 'fail'].includes(extraColumns)))
      throw new RowmillError('CONFIG_INVALID', 'extraColumns must be keep, drop or fail, and needs columns');
    this.name = name;
    this.#declared = columns && new Schema(Object.entries(columns).map(declaredField));
    this.#extraColumns = extraColumns;
  }

  async *read(context: ReadContext): AsyncGenerator<Batch> {
    this.#refuseUsedUp();
    const extraColumns = this.#extraColumns ?? context.declared?.extraColumns;
    const fields = new RecordFields(this.#declared, extraColumns, context);
    const readsAllFirst =
      !this.#declared ||
      this.#extraColumns === 'keep' ||
      (extraColumns === 'keep' && Array.isArray(this.records));
    let groups: Iterable<RowRecord[]> | AsyncIterable<RowRecord[]> = inGroups(this.records, fields, context);
    let schema: Schema | undefined;
    const guard = new SparseRecordsGuard(context);
    if (readsAllFirst) {
      const all: RowRecord[][] = [];
      for await (const group of groups) all.push(group);
      if (!this.#declared && all[0].length === 0) return;
      [groups, schema] = [all, fields.settle(all.flat(), true)];
      guard.add(all.flat(), fields.extrasIn(schema));
    }
    for await (const group of groups) {
      schema ??= fields.settle(group, group.length < RECORDS_PER_BATCH);
      if (!readsAllFirst) guard.add(group, fields.extrasIn(schema));
      yield* batchesOf(group, schema, context);
    }
  }

  /** A generator or a stream would give no records the second time, which would pass for an empty table. */
  #refuseUsedUp(): void {
    if (this.#isRead && ['next', 'pipe', 'getReader'].some((member) => member in this.records))
      throw new RowmillError(
        'READ_FAILED',
        'these records have been read already. Give an array, or make a new source.',
      );
    this.#isRead = true;
  }
}

/** Converts a group to at least one batch, and to more if the table is wide. */
function* batchesOf(group: RowRecord[], schema: Schema, context: ReadContext): Generator<Batch> {
  const most = Math.ceil(MOST_CELLS_IN_BATCH / schema.fields.length);
  for (let start = 0; start === 0 || start < group.length; start += most) {
    const { table, failures } = fromRecords(group.slice(start, start + most), schema);
    const batch = new Batch(table);
    for (const { index, problem } of failures) context.reject(batch, index, problem);
    yield batch;
  }
}

function declaredField([column, typeName]: [string, string]): Field {
  const type = typeNamed(typeName);
  if (!type) throw new RowmillError('CONFIG_INVALID', `${quoted(typeName)} is not a type`, { column });
  return new Field(column, type, true);
}

/** Gives at least one group, and takes no more records than the run will. */
async function* inGroups(
  records: Records,
  fields: RecordFields,
  { signal, maxRecords }: ReadContext,
): AsyncGenerator<RowRecord[]> {
  let group: RowRecord[] = [];
  let count = 0;
  for await (const record of records) {
    signal.throwIfAborted();
    group.push(fields.copy(record, count + 1));
    if (++count >= (maxRecords ?? Infinity)) break;
    if (group.length < RECORDS_PER_BATCH) continue;
    yield group;
    group = [];
  }
  if (group.length > 0 || count === 0) yield group;
}
