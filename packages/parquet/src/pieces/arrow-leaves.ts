import { DataType, type Field } from 'apache-arrow';
import { fieldsOf } from '@rowmill/columns';

const OFFSET_BYTES = 4;
const VALIDITY_BYTES = 1 / 8;

export interface ArrowLeaf {
  /**
   * The bytes that a value takes at each repetition level, apart from the contents of strings. A null takes
   * as much as any other value.
   */
  readonly slots: readonly number[];
  /** Whether the decoded values point into the dictionary page, rather than being copied from it. */
  readonly keepsDictionary: boolean;
}

/** Describes the room that each leaf of a field takes in Arrow. */
export function arrowLeaves({ type }: Field<DataType>): ArrowLeaf[] {
  const leaves = fieldsOf(type).flatMap(arrowLeaves);
  if (leaves.length > 0 || DataType.isStruct(type))
    return leaves.map((leaf) => ({ ...leaf, slots: slotsInside(type, leaf.slots) }));
  return [
    { slots: [widthOf(type) + VALIDITY_BYTES], keepsDictionary: DataType.isDictionary(type) || isView(type) },
  ];
}

function slotsInside(parent: DataType, [item, ...deeper]: readonly number[]): number[] {
  if (DataType.isStruct(parent)) return [item + VALIDITY_BYTES, ...deeper];
  // A list of a fixed size has room for all its items from the start, even if it is null.
  if (DataType.isFixedSizeList(parent)) return [parent.listSize * item + VALIDITY_BYTES, 0, ...deeper];
  return [2 * OFFSET_BYTES + item, item, ...deeper];
}

function isView(type: DataType): boolean {
  return DataType.isUtf8View(type) || DataType.isBinaryView(type);
}

function widthOf(type: DataType): number {
  if (DataType.isDictionary(type)) return OFFSET_BYTES + widthOf(type.dictionary as DataType);
  if (DataType.isFixedSizeBinary(type)) return type.byteWidth;
  if (DataType.isInt(type) || DataType.isDecimal(type)) return type.bitWidth / 8;
  if (DataType.isFloat(type)) return 2 << type.precision;
  if (DataType.isBool(type)) return 1;
  if (DataType.isUtf8(type) || DataType.isBinary(type)) return OFFSET_BYTES;
  return isView(type) || DataType.isInterval(type) ? 16 : 8;
}
