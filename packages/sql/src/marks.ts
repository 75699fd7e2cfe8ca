import type { DataType, Field, Schema } from 'apache-arrow';
import { fieldsOf } from '@rowmill/columns';

// What a database knew about a column and Arrow's types don't say. It is field metadata, which Parquet keeps.

const SQL_TYPE = 'rowmill.sql_type';
const KEY = 'rowmill.primary_key';

function marked(field: Field<DataType>, key: string, value: string): Field<DataType> {
  return field.clone({ metadata: new Map([...field.metadata, [key, value]]) });
}

/** Notes the type of a column that travels as its text. */
export function withSqlType(field: Field<DataType>, dialect: string, type: string): Field<DataType> {
  return marked(field, SQL_TYPE, `${dialect}:${type}`);
}

/** The mark may come from anyone's file and goes into a statement, so only a type that is `known` counts. */
export function sqlTypeOf(field: Field, dialect: string, known: RegExp): string | undefined {
  const mark = field.metadata.get(SQL_TYPE) ?? '';
  const type = mark.slice(dialect.length + 1);
  return mark.startsWith(`${dialect}:`) && known.test(type) ? type : undefined;
}

export function withKeyPart(field: Field<DataType>, key: readonly string[]): Field<DataType> {
  return key.includes(field.name)
    ? marked(field, KEY, `${key.indexOf(field.name) + 1}/${key.length}`)
    : field;
}

/** The primary key that the columns had in their database, if all its parts are still there. */
export function markedKey(schema: Schema): string[] {
  const parts = fieldsOf(schema).filter((field) => field.metadata.has(KEY));
  const key = parts.map(
    (_, index) => parts.find((field) => field.metadata.get(KEY) === `${index + 1}/${parts.length}`)?.name,
  );
  return key.every((name) => name !== undefined) ? key : [];
}
