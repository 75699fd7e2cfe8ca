import { DataType } from 'apache-arrow';
import type { Problem } from '@rowmill/core';
import { counted } from '@rowmill/core/advanced';

type Words = Pick<Problem, 'problem' | 'hint'>;

/** Tells the person who typed a value that it is not of a type, and what would be. */
export function wordsForType(type: DataType, isPercent = false): Words {
  const words = (what: string, example: string) => ({
    problem: `This is not ${what}`,
    hint: `Enter a value such as ${example}.`,
  });
  if (isPercent && DataType.isDecimal(type) && type.scale >= 2)
    return words(
      'a percentage that the column can hold',
      `15%, with its sign and at most ${counted(type.scale - 2, 'decimal place')}`,
    );
  if (isPercent) return words('a percentage that the column can hold', '15%, with its sign');
  if (DataType.isInt(type)) return words('a whole number', '42');
  if (DataType.isFloat(type)) return words('a number', '42');
  if (DataType.isDecimal(type)) {
    const whole = counted(type.precision - type.scale, 'digit');
    return {
      problem: 'This is not a number that the column can hold',
      hint: `Enter a number with at most ${whole} and ${counted(type.scale, 'decimal place')}.`,
    };
  }
  if (DataType.isBool(type)) return { problem: 'This is not yes or no', hint: 'Enter yes or no.' };
  if (DataType.isDate(type)) return words('a date', '2031-12-25');
  if (DataType.isTime(type)) return words('a time of day', '14:30');
  if (!DataType.isTimestamp(type)) return {};
  return type.timezone
    ? words('a date and time with an offset', '2031-12-25 14:30+01:00')
    : words('a date and time', '2031-12-25 14:30');
}

/** Tells the person who typed a number or a date that it has two readings. */
export function wordsForDoubt(kind: 'number' | 'date'): Words {
  return kind === 'date'
    ? { problem: 'The day or the month could come first', hint: 'Write the year first, as in 2031-12-25.' }
    : {
        problem: 'The mark in this number could stand before decimals or between thousands',
        hint: 'Write it without a mark between thousands, or with another number of decimal places.',
      };
}
