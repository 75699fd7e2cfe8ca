import { type DataType, type Field, Schema, Utf8, vectorFromArray } from 'apache-arrow';
import { chunksOf, convertTable, fieldsOf, nameOfType, tableOf } from '@rowmill/columns';
import { PROBLEMS_COLUMN, takeData, withTag } from '@rowmill/columns/internal';
import { type Batch, quoted, type ReadContext, ReaderError } from '@rowmill/core';
import { counted } from '@rowmill/core/advanced';
import { commonType } from './common-type.js';

/**
 * Gives the columns of several files as one table, matched by name and in the order in which they first appear. It
 * reports each column that some files lack, or have in types that only text holds together.
 */
export function sharedSchema(
  files: readonly { readonly path: string; readonly schema: Schema }[],
  context: ReadContext,
): Schema {
  const shared: Field<DataType>[] = [];
  const holders = new Map<string, Map<string, Field<DataType>>>();
  for (const { path, schema } of files) {
    for (const [index, key] of keysOf(schema, context).entries())
      holders.set(
        key,
        (holders.get(key) ?? new Map<string, Field<DataType>>()).set(path, fieldsOf(schema)[index]),
      );
  }
  if (holders.size > context.limits.columns) {
    const message = `the files have more than the limit of ${counted(context.limits.columns, 'column')} among them`;
    throw new ReaderError('LIMIT_EXCEEDED', message);
  }

  for (const [column, byFile] of holders) {
    const warn = (code: string, file: string | undefined, message: string) =>
      context.report({ severity: 'warning', code, column, file, message });
    const fields = [...byFile.values()];
    const lacking = files.filter(({ path, schema }) => schema.fields.length > 0 && !byFile.has(path));
    if (column === PROBLEMS_COLUMN && lacking.length > 0) {
      shared.push(withTag(fields[0].clone({ nullable: true }), 'partlyMended'));
      continue;
    }
    if (lacking.length > 0 && !context.declared?.names.includes(column)) {
      const message = `${quoted(column)} is missing from ${lacking.length} of the ${files.length} files, whose rows have nulls there`;
      warn('COLUMN_NOT_FOUND', lacking[0].path, message);
    }
    const type = commonType(fields);
    if (!type) {
      const [file, other] = [...byFile].find(([, field]) => !commonType([fields[0], field])) ?? [];
      const message = `this file has ${other ? nameOfType(other.type) : 'another type'} where an earlier one has ${nameOfType(fields[0].type)}, so the column is text`;
      warn('MIXED_TYPES', file, message);
    }
    const model =
      fields.find((field) => field.type === type) ??
      fields[0].clone({ type: type ?? new Utf8(), metadata: new Map() });
    shared.push(
      model.clone({
        name: column,
        nullable: byFile.size < files.length || fields.some((field) => field.nullable),
      }),
    );
  }
  return new Schema(shared);
}

/**
 * Gives one file's batch all the table's columns. Each column that the file has keeps its own name, for the rules to
 * match.
 */
export function widen(batch: Batch, schema: Schema | undefined, context: ReadContext): Batch {
  if (!schema) return batch;
  const byKey = new Map(fieldsOf(schema).map((field) => [field.name, field]));
  const keys = keysOf(batch.schema, context);
  const types = new Map(keys.map((key, index) => [index, (byKey.get(key) as Field<DataType>).type]));
  const table = convertTable(batch.table, types, (row, problem) => context.reject(batch, row, problem));
  const indexOf = new Map(keys.map((key, index) => [key, index]));
  const parts = [...byKey].map(([key, shared]) => {
    const index = indexOf.get(key) ?? -1;
    const own = fieldsOf(table.schema)[index] as Field<DataType> | undefined;
    if (own && key === PROBLEMS_COLUMN) return { index, field: shared };
    return { index, field: own?.clone({ nullable: shared.nullable }) ?? withTag(shared, 'absent') };
  });
  const chunks = chunksOf(table).map(({ length, columns }) => ({
    length,
    columns: parts.map(
      ({ index, field }) =>
        columns[index] ?? takeData(vectorFromArray([null], field.type).data[0], new Uint32Array(length)),
    ),
  }));
  return batch.withTable(tableOf(new Schema(parts.map(({ field }) => field)), chunks));
}

function keysOf({ fields }: Schema, { declared }: ReadContext): string[] {
  const names = fields.map(({ name }) => name);
  const matches = declared?.match(names) ?? [];
  return names.map((name, index) => matches[index]?.name ?? name);
}
