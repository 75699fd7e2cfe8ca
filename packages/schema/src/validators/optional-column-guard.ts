import { Field, Schema } from 'apache-arrow';
import { chunksOf, fromRecords, tableOf, takeData } from '@rowmill/columns';
import type { Batch } from '@rowmill/core';
import type { Column } from '../column.js';
import { TableValidator } from './table-validator.js';

/** Adds those of these columns that a table lacks, filled with their default or null, so that later rules find them. */
export class OptionalColumnGuard extends TableValidator {
  constructor(private readonly columns: readonly Column[]) {
    super();
  }

  process(batch: Batch): Batch {
    const { fields } = batch.schema;
    const absent = this.columns.filter(({ name }) => !fields.some((field) => field.name === name));
    if (absent.length === 0) return batch;
    const added = absent.map(({ name, type }) => new Field(name, type, true));
    const defaults = Object.fromEntries(absent.map(({ name, options }) => [name, options.default]));
    const [row] = chunksOf(fromRecords([defaults], new Schema(added)).table);
    const chunks = chunksOf(batch.table).map(({ length, columns }) => ({
      length,
      columns: [...columns, ...row.columns.map((data) => takeData(data, new Uint32Array(length)))],
    }));
    return batch.withTable(tableOf(new Schema([...fields, ...added]), chunks));
  }
}
