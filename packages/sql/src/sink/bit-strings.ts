// A bit string is written in base two and a number in base ten, so `10` is not one value in both.

import { type DataType, Utf8 } from 'apache-arrow';
import { textColumnOf, textsOf, toText } from '@rowmill/columns';
import type { TableColumn } from '../contract/catalog.js';
import type { Values } from '../contract/loading.js';
import { sqlTypeOf } from '../tags.js';
import { kindOf } from './column-kinds.js';

const BITS = /^bit( varying)?(\(\d+\))?$/;
const NUMBERS = ['integer', 'decimal', 'float'];

/**
 * Gives PostgreSQL's bit strings as the numbers that MySQL's `bit` takes. Between any other number and a bit string, it
 * refuses all but 0 and 1.
 */
export function betweenBitsAndNumbers(
  given: Values,
  { type, capacity }: TableColumn,
  isFromText: boolean,
  refuse: (row: number, advice: string) => void,
): Values {
  const { field, data } = given;
  const isToNumber = NUMBERS.includes(capacity.kind) && sqlTypeOf(field, 'postgres', BITS) !== undefined;
  const isToBits =
    capacity.kind === 'other' && !isFromText && BITS.test(type) && NUMBERS.includes(kindOf(field).kind);
  if (!isToNumber && !isToBits) return given;
  const texts = textsOf(toText(field, data)).map((text, row) => {
    if (text === null || /^[01]$/.test(text)) return text;
    if (isToNumber && BITS.test(type) && /^[01]+$/.test(text)) return String(BigInt(`0b${text}`));
    refuse(row, ': a bit string is in base two, and a number in base ten. Cast it in a query.');
    return null;
  });
  return { field: field.clone<DataType>({ type: new Utf8() }), data: textColumnOf(texts) };
}
