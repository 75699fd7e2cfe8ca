import { Field, Schema, Utf8 } from 'apache-arrow';
import { fieldsOf, type RowRecord } from '@rowmill/columns';
import { schemaOfRecords } from '@rowmill/columns/internal';
import { quoted, type ReadContext, RowmillError } from '@rowmill/core';
import type { Rules } from '@rowmill/core/advanced';

/** Decides, for one read, which fields of some records become columns. An extra field is one that nothing declares. */
export class RecordFields {
  readonly #typed: readonly Field[];
  /** Whether each field that has been seen is extra. */
  readonly #isExtra = new Map<string, boolean>();
  /** The columns, once they are fixed. */
  #columns?: ReadonlySet<string>;

  /** @param extraColumns Without it, an extra field stays in its record, and is a column only if none has a type. */
  constructor(
    private readonly typed: Schema | undefined,
    private readonly extraColumns: Rules['extraColumns'],
    private readonly context: ReadContext,
  ) {
    this.#typed = typed ? fieldsOf(typed) : [];
    for (const { name } of this.#typed) this.#isExtra.set(name, false);
  }

  /** Copies a record without the fields that are left out, since the caller may reuse its object for the next. */
  copy(record: unknown, row: number): RowRecord {
    if (typeof record !== 'object' || record === null)
      throw new RowmillError('READ_FAILED', 'this record is not an object', { row });
    const copy: RowRecord = { ...record };
    if (this.extraColumns === undefined) return copy;
    for (const name of Object.keys(copy))
      if (this.#extra(name) && !this.#keeps(name, copy[name], row)) delete copy[name];
    return copy;
  }

  /**
   * Fixes the columns from the first records.
   * @param areAll Whether there are no more. Otherwise a field with no given type is text, which holds any later value.
   */
  settle(records: readonly RowRecord[], areAll: boolean): Schema {
    if (this.typed && this.extraColumns === undefined) return this.typed;
    const typed = new Set(this.#typed.map(({ name }) => name));
    const untyped = (record: RowRecord) =>
      Object.fromEntries(Object.entries(record).filter(([name]) => !typed.has(name)));
    const found = fieldsOf(schemaOfRecords(this.typed ? records.map(untyped) : records));
    const fields = [
      ...this.#typed,
      ...found.map((field) => (areAll ? field : new Field(field.name, new Utf8(), true))),
    ];
    this.#columns = new Set(fields.map(({ name }) => name));
    return new Schema(fields);
  }

  /** Counts the columns of a settled schema that nothing declares. */
  extrasIn(schema: Schema): number {
    return fieldsOf(schema).filter(({ name }) => this.#extra(name)).length;
  }

  #extra(name: string): boolean {
    const isExtra = this.#isExtra.get(name) ?? !this.context.declared?.match([name])[0];
    this.#isExtra.set(name, isExtra);
    return isExtra;
  }

  #keeps(column: string, value: unknown, row: number): boolean {
    if (this.extraColumns === 'drop' || value === undefined) return false;
    if (this.extraColumns === 'fail') {
      const message = `${quoted(column)} is not declared. Declare it, or set extraColumns to keep or drop.`;
      throw new RowmillError('UNEXPECTED_COLUMN', message, { column, row });
    }
    // A value that comes too late for a column stays in its record, which makes the row bad rather than lose it.
    return value !== null || (this.#columns?.has(column) ?? true);
  }
}
