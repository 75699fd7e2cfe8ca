import { type Data, DataType, Precision } from 'apache-arrow';
import { offsetsOf, validityOf } from '@rowmill/columns/internal';

/** Lists the rows of a column that hold an infinity or a NaN, at any depth. */
export function nonFiniteRows(data: Data<DataType>): number[] {
  const { type, length } = data;
  const rows: number[] = [];
  if (DataType.isFloat(type) && type.precision !== Precision.HALF) {
    const values = data.values as Float64Array;
    for (let row = 0; row < length; row++) if (!Number.isFinite(values[row])) rows.push(row);
  } else if (DataType.isStruct(type)) {
    for (const row of new Set(data.children.flatMap(nonFiniteRows))) rows.push(row);
  } else if (type.children) {
    const offsets = offsetsOf(data);
    const items = new Set(nonFiniteRows(data.children[0].slice(offsets[0], offsets[length] - offsets[0])));
    for (let row = 0; items.size > 0 && row < length; row++) {
      let item = offsets[row];
      while (item < offsets[row + 1] && !items.has(item - offsets[0])) item++;
      if (item < offsets[row + 1]) rows.push(row);
    }
  }
  return rows.filter(validityOf(data));
}

/** Whether a type is a float, or has one at any depth. */
export function hasFloats(type: DataType): boolean {
  return DataType.isFloat(type) || (type.children ?? []).some((child) => hasFloats(child.type as DataType));
}
