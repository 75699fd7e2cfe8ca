import { type Data, type DataType, type Field, Utf8 } from 'apache-arrow';
import { textColumnOf, textsOf, toText } from '@rowmill/columns';
import { hasTag, wordsForType } from '@rowmill/columns/internal';
import { type CellFailure, convertColumn } from '@rowmill/columns/text';
import { quoted, type Rejection } from '@rowmill/core';
import type { Column } from './column.js';
import { momentFormat } from './moment-format.js';
import { wordsFor } from './words.js';

const NULL_WORD = /^(|NA|N\/A|NULL|\\N)$/i;
const ISO_START = /^(\d{4}-\d\d-\d\d|\d\d:\d\d:\d\d)/;

/** Converts text to a column that is declared with date or time formats. A value must fit one, and no two may disagree. */
export function readFormats(
  column: Column,
  field: Field<DataType>,
  data: Data,
): { data: Data; failures: CellFailure[] } {
  const { formats, options } = column;
  const nullWord = hasTag(field, 'ownNulls') ? /^$/ : NULL_WORD;
  const texts = textsOf(data).map((text) => (text === null || nullWord.test(text) ? null : text));
  const convert = (iso: (string | null)[]) =>
    convertColumn(field.clone<DataType>({ type: new Utf8() }), textColumnOf(iso), column.type, {});
  const readings = formats.map((format) => {
    const toIso = momentFormat(format, options.type, options.twoDigitYearsFrom);
    const iso = texts.map((text) => (text === null ? null : (toIso(text) ?? null)));
    // Only a reading that is a real date can compete with another.
    return formats.length === 1
      ? iso
      : textsOf(toText(field.clone({ type: column.type }), convert(iso).data));
  });

  const failures: CellFailure[] = [];
  const hasOwnDates = hasTag(field, 'ownDates');
  const result = convert(
    texts.map((value, index) => {
      if (value === null) return null;
      const first = readings.findIndex((reading) => reading[index] !== null);
      if (first < 0) return hasOwnDates && ISO_START.test(value) ? value : '?';
      const iso = readings[first][index];
      const other = readings.findIndex((reading) => reading[index] !== null && reading[index] !== iso);
      if (other < 0) return iso;
      failures.push({ index, problem: twoReadings(column, value, formats[first], formats[other]) });
      return null;
    }),
  );
  for (const { index } of result.failures)
    failures.push({ index, problem: noReading(column, texts[index] ?? '') });
  return { data: result.data, failures };
}

function twoReadings({ name }: Column, value: string, one: string, other: string): Rejection {
  return {
    ...{ severity: 'critical', code: 'AMBIGUOUS_VALUE', column: name, value },
    message: `${quoted(value)} is read differently by the formats ${one} and ${other}. Declare only the one that the file uses.`,
    problem: 'This can be read in two ways',
    hint: `It fits both ${one} and ${other}.`,
  };
}

function noReading(column: Column, value: string): Rejection {
  const formats = column.formats.join(' or ');
  return {
    ...{ code: 'CONVERSION_FAILED', column: column.name, value },
    message: `${quoted(value)} is not a ${column.options.type} in the format ${formats}`,
    ...wordsFor(column, wordsForType(column.type).problem ?? '', `Write it as ${formats}.`),
  };
}
