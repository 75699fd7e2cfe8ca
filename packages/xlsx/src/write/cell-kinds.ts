import { DataType } from 'apache-arrow';

/** The order is that of `Kind` in ../../assembly/write-rows.ts. */
export const CELL_KINDS = ['text', 'boolean', 'exact', 'float', 'serial'] as const;

/** A cell kind says how a column's values become cells. A value that no such cell holds exactly is written as text. */
export type CellKind = (typeof CELL_KINDS)[number];

export function cellsFor(given: DataType): { kind: CellKind; numberFormat?: string } {
  const type = DataType.isDictionary(given) ? (given.dictionary as DataType) : given;
  if (DataType.isBool(type)) return { kind: 'boolean' };
  if (DataType.isInt(type)) return { kind: 'exact', numberFormat: '0' };
  if (DataType.isDecimal(type))
    return {
      kind: 'exact',
      numberFormat: type.scale > 0 ? `0.${'0'.repeat(Math.min(type.scale, 30))}` : '0',
    };
  if (DataType.isFloat(type)) return { kind: 'float' };
  if (DataType.isDate(type)) return { kind: 'serial', numberFormat: 'yyyy-mm-dd' };
  if (DataType.isTimestamp(type) && !type.timezone)
    return { kind: 'serial', numberFormat: 'yyyy-mm-dd hh:mm:ss' };
  return DataType.isTime(type) ? { kind: 'serial', numberFormat: 'hh:mm:ss' } : { kind: 'text' };
}
