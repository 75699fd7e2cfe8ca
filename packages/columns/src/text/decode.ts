import { Data, DataType } from 'apache-arrow';
import { type Problem, quoted } from '@rowmill/core';
import { nameOfType } from '../arrow/type-names.js';
import { bitmapFor, setBit } from '../arrow/validity.js';
import { cellText, type NullRules, type TextCells } from './cells.js';
import { decoderFor } from './decoders.js';
import { declaredNulls, meaning, NULL_WORDS, Words } from './words.js';

/** A cell that could not be converted. It is null in the column. */
export interface CellFailure {
  readonly index: number;
  readonly problem: Problem;
}

export interface DecodedColumn {
  readonly data: Data;
  readonly failures: CellFailure[];
}

const DEFAULT_NULLS = new Words(meaning(NULL_WORDS, true), 'any');

/** Converts a column of text to a type. A value is converted exactly or it is among the failures. */
export function decodeCells(cells: TextCells, name: string, type: DataType, rules: NullRules): DecodedColumn {
  const { bytes, spans, rows, column } = cells;
  const decoder = decoderFor(type, cells);
  const nulls = declaredNulls(rules);
  const shortest = (DataType.isUtf8(type) || DataType.isBinary(type)) && !rules.emptyIsNull ? 0 : 1;
  const nullBitmap = bitmapFor(rows.length);
  const failures: CellFailure[] = [];
  let valueCount = 0;

  for (let index = 0; index < rows.length; index++) {
    const at = rows[index] + 2 * column;
    const start = spans[at];
    const end = spans[at + 1];
    if (end - start < shortest || nulls?.find(bytes, start, end)) continue;
    if (decoder.store(index, start, end)) {
      setBit(nullBitmap, index);
      valueCount++;
    } else if (nulls || !DEFAULT_NULLS.find(bytes, start, end)) {
      failures.push({ index, problem: conversionFailed(cellText(cells, index) ?? '', name, type) });
    }
  }

  const { offsets, values } = decoder.finish();
  const buffers = [offsets, values, nullBitmap] as never;
  return { data: new Data(type, 0, rows.length, rows.length - valueCount, buffers), failures };
}

export function conversionFailed(text: string, column: string, type: DataType): Problem {
  const name = nameOfType(type);
  const message = `${quoted(text)} is not ${/^[aeio]/.test(name) ? 'an' : 'a'} ${name}`;
  return { code: 'CONVERSION_FAILED', column, message };
}
