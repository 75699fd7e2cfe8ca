import { isAscii, isUtf8 } from 'node:buffer';
import { type Data, DataType } from 'apache-arrow';
import { type CellFailures, byteValuesOf, standInFor, validityOf } from '@rowmill/columns/internal';
import { buildBytes } from '@rowmill/columns/text';

export const NOT_UTF8 = {
  code: 'CONVERSION_FAILED',
  message: 'this text is not valid UTF-8. To keep its bytes, select hex() of it in a query.',
};

/**
 * Makes each value of a text column that isn't UTF-8 null, and adds it to `failures`. MariaDB, for one, stores
 * halves of surrogate pairs.
 */
export function refuseInvalidText(data: Data, column: string, failures: CellFailures): Data {
  if (!DataType.isUtf8(data.type)) return data;
  const { bytes, offsets } = byteValuesOf(data);
  const all = bytes.subarray(offsets[0], offsets[data.length]);
  if (isAscii(all) || (isUtf8(all) && !splitsCharacter(bytes, offsets, data.length))) return data;
  const isValid = validityOf(data);
  return buildBytes(data.type, data.length, (index, out) => {
    const own = bytes.subarray(offsets[index], offsets[index + 1]);
    const isText = isUtf8(own);
    if (isText) out.copy(bytes, offsets[index], offsets[index + 1]);
    else failures.add({ index, problem: { column, value: standInFor(own), ...NOT_UTF8 } });
    return isText && isValid(index);
  });
}

/** Whether some value starts in the middle of a character, which its neighbour would seem to complete. */
function splitsCharacter(bytes: Uint8Array, offsets: ArrayLike<number>, length: number): boolean {
  for (let row = 0; row < length && offsets[row] < offsets[length]; row++)
    if ((bytes[offsets[row]] & 0xc0) === 0x80) return true;
  return false;
}
