import { type InfoField, parse } from 'csv-parse/sync';
import { ABSENT, ByteWriter } from '@rowmill/columns';
import { codeOf } from '@rowmill/core';
import { type Dialect, SPACE } from '../dialect.js';
import { countLines, type FaultKind, type Records, type SplitLimits } from './records.js';

const FAULTS: Record<string, FaultKind> = {
  CSV_QUOTE_NOT_CLOSED: 'openQuote',
  CSV_NON_TRIMABLE_CHAR_AFTER_CLOSING_QUOTE: 'textAfterQuote',
};

/** csv-parse has no way to be stopped from a callback but to throw. */
const STOP = new Error('stop');

/** What csv-parse needs to split as the scanner does. */
export function parserOptions({ delimiter, quote, escape, trim }: Dialect) {
  return {
    delimiter,
    quote: quote || null,
    escape: escape || null,
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_column_count: true,
    relax_quotes: true,
    ltrim: trim,
    // With this, text after a closing quote is an error rather than part of the value.
    rtrim: true,
  };
}

/** Splits any dialect, by the scanner's rules and into the same spans. */
export function splitWithLibrary(
  bytes: Uint8Array,
  dialect: Dialect,
  limits: SplitLimits,
  records: Records,
): void {
  const out = new ByteWriter(bytes.length);
  const delimiterLength = Buffer.byteLength(dialect.delimiter);
  let fieldStart = 0;
  let span = 0;
  let quotedFields = 0;
  let trimmedFields = 0;
  const lineAt = (offset: number) =>
    records.line[records.count] + countLines(bytes, records.offset[records.count], offset);

  const addField = (value: string, { bytes: fieldEnd, quoting, index }: InfoField) => {
    if (index >= limits.columns && !records.refuse('wideRecord')) throw STOP;
    let [start, end] = [fieldStart, fieldEnd];
    if (dialect.trim) while (start < end && bytes[start] === SPACE) start++;
    if (dialect.trim || quoting) while (end > start && bytes[end - 1] === SPACE) end--;
    if (end - start < fieldEnd - fieldStart) trimmedFields++;
    if (quoting) quotedFields++;

    const spans = records.reserveSpans(span + 2);
    spans[span++] = out.length;
    // An unquoted value is taken from the bytes, because csv-parse trims more than spaces.
    if (quoting) out.text(value);
    else out.copy(bytes, start, end);
    spans[span++] = quoting || end > start ? out.length : ABSENT;
    fieldStart = fieldEnd + delimiterLength;
  };

  const addRecord = (_: unknown, { bytes: recordEnd }: { bytes: number }) => {
    if (!records.endRecord(span, recordEnd, lineAt(recordEnd), limits)) throw STOP;
    records.quotedFields += quotedFields;
    records.trimmedFields += trimmedFields;
    [fieldStart, quotedFields, trimmedFields] = [recordEnd, 0, 0];
    if (records.count === limits.records) throw STOP;
    return null;
  };

  try {
    const input = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    parse(input, { ...parserOptions(dialect), cast: addField, on_record: addRecord });
  } catch (error) {
    const fault = FAULTS[codeOf(error) ?? ''] as FaultKind | undefined;
    if (fault) records.refuse(fault, lineAt(fieldStart));
    else if (error !== STOP) throw error;
  }
  records.text = out.bytes;
}
