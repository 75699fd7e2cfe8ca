import { type Data, DataType } from 'apache-arrow';
import { piecesOf, textsOf } from '@rowmill/columns';
import { nullCountOf, range, validityOf } from '@rowmill/columns/internal';
import type { Batch, Context, Encoder, TabularWriter } from '@rowmill/core';

/**
 * Has an encoder warn once if it writes a row of nulls that reading the file would skip as blank. In a table of one
 * column, that only happens to the nulls after the last value. In a sheet, a row of empty texts or spaces is blank too.
 */
export function warningOfBlankRows(
  encoder: Encoder,
  writer: TabularWriter,
  file: string,
  context: Context,
): Encoder {
  if (!writer.hasBlankRows) return encoder;
  let [isLost, hasSpaces] = [false, false];
  return {
    flush: encoder.flush?.bind(encoder),
    recycle: encoder.recycle?.bind(encoder),
    encode(batch: Batch) {
      for (const { length, columns } of piecesOf(batch.table)) {
        if (length === 0) continue;
        isLost =
          columns.length === 1 ? !validityOf(columns[0])(length - 1) : isLost || hasNullRow(columns, length);
        hasSpaces ||= writer.sheet !== undefined && hasRowOfSpaces(columns, length);
      }
      return encoder.encode(batch);
    },
    finish() {
      const message = `a row has only ${hasSpaces ? 'nulls, empty texts or spaces' : 'nulls'}, so it is written as a blank row, which most readers skip. To read it back, set blank_rows to keep.`;
      if (isLost || hasSpaces) context.report({ severity: 'warning', code: 'BLANK_ROW', file, message });
      return encoder.finish();
    },
  };
}

function hasRowOfSpaces(columns: readonly Data[], length: number): boolean {
  const isText = ({ type }: Data) => DataType.isUtf8(type);
  if (columns.some((data) => !isText(data) && nullCountOf(data) === 0)) return false;
  const checks = columns.map(validityOf);
  let rows = range(0, length).filter((row) => checks.some((isValid) => isValid(row)));
  for (const [at, data] of columns.entries()) {
    const texts = isText(data) ? textsOf(data, rows) : undefined;
    rows = rows.filter((row, index) => (texts ? !texts[index]?.trim() : !checks[at](row)));
  }
  return rows.length > 0;
}

function hasNullRow(columns: readonly Data[], length: number): boolean {
  if (columns.some((data) => nullCountOf(data) === 0)) return false;
  const checks = columns.map(validityOf);
  for (let row = 0; row < length; row++) if (!checks.some((isValid) => isValid(row))) return true;
  return false;
}
