import { DataType, DateUnit, type Field, IntervalUnit, Precision, type Schema, TimeUnit } from 'apache-arrow';
import { fieldsOf } from '@rowmill/columns';
import { type Limits, ReaderError } from '@rowmill/core';
import { withCommas } from '@rowmill/core/advanced';
import { damaged, unsupported } from './errors.js';

/** Returns a file's schema, or fails if it is past a limit or has a type that no sink could take. */
export function checkSchema(schema: Schema, limits: Limits): Schema {
  if (schema.fields.length > limits.columns)
    throw new ReaderError(
      'LIMIT_EXCEEDED',
      `the file has more than the limit of ${withCommas(limits.columns)} columns`,
    );
  const check = ({ type }: Field<DataType>, column: string, depth: number) => {
    if (depth > limits.nesting)
      throw new ReaderError(
        'LIMIT_EXCEEDED',
        `the column is nested deeper than the limit of ${limits.nesting}`,
        { column },
      );
    const plain = DataType.isDictionary(type) ? (type.dictionary as DataType) : type;
    if (DataType.isUnion(plain))
      throw unsupported("Arrow's union columns", 'Have them written as structs.', column);
    if (!isWellFormed(type) || !isWellFormed(plain))
      throw damaged("a column's type is not one of Arrow's", column);
    for (const child of fieldsOf(plain)) check(child, column, depth + 1);
  };
  for (const field of fieldsOf(schema)) check(field, field.name, 0);
  return schema;
}

function isWellFormed(type: DataType): boolean {
  if (DataType.isDictionary(type)) return isWellFormed(type.indices as DataType);
  if (DataType.isInt(type)) return [8, 16, 32, 64].includes(type.bitWidth);
  if (DataType.isFloat(type)) return type.precision in Precision;
  if (DataType.isDecimal(type))
    return [32, 64, 128, 256].includes(type.bitWidth) && Math.abs(type.scale) < 128;
  if (DataType.isDate(type)) return type.unit in DateUnit;
  if (DataType.isTime(type))
    return type.unit in TimeUnit && type.bitWidth === (type.unit < TimeUnit.MICROSECOND ? 32 : 64);
  if (DataType.isTimestamp(type) || DataType.isDuration(type)) return type.unit in TimeUnit;
  if (DataType.isInterval(type)) return type.unit in IntervalUnit;
  if (DataType.isFixedSizeBinary(type)) return type.byteWidth >= 0;
  if (DataType.isFixedSizeList(type) && type.listSize < 0) return false;
  const children: (Field<DataType> | undefined)[] = fieldsOf(type);
  return DataType.isMap(type) ? children[0]?.type.children?.length === 2 : children.every(Boolean);
}
