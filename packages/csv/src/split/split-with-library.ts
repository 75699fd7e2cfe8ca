import { type InfoField, parse } from 'csv-parse/sync';
import { ABSENT, ByteWriter, countLines, nextLineStart } from '@rowmill/columns';
import { codeOf } from '@rowmill/core';
import { type Dialect, SPACE } from '../dialect.js';
import { type FaultKind, longestRecord, type Records, type SplitLimits } from './records.js';

const FAULTS: Record<string, FaultKind> = {
  CSV_QUOTE_NOT_CLOSED: 'openQuote',
  CSV_NON_TRIMABLE_CHAR_AFTER_CLOSING_QUOTE: 'textAfterQuote',
};

/** csv-parse has no way to be stopped from a callback but to throw. */
const STOP = new Error('stop');
const AT_COMMENT = new Error('comment');

/** What csv-parse needs to split as the scanner does. */
function parserOptions({ delimiter, quote, escape, trim }: Dialect) {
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
export function splitWithLibrary(bytes: Uint8Array, dialect: Dialect, limits: SplitLimits): Records {
  const out = new ByteWriter(bytes.length);
  const delimiterLength = Buffer.byteLength(dialect.delimiter);
  const spans: number[] = [];
  const starts = [{ firstSpan: 0, offset: 0, line: 0, quotedFields: 0, trimmedFields: 0 }];
  let [last] = starts;
  let { offset: fieldStart, quotedFields, trimmedFields } = last;
  let fault: Records['fault'];
  let parseStart = 0;
  const input = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const comment = Buffer.from(dialect.comment ?? '');
  const isAtComment = () =>
    comment.length > 0 && comment.equals(input.subarray(last.offset, last.offset + comment.length));
  const lineAt = (offset: number) => last.line + countLines(bytes, last.offset, offset);
  const stop = (kind?: FaultKind) => {
    fault = kind && { kind, line: last.line };
    throw STOP;
  };

  const addField = (value: string, { bytes: parsed, quoting, index }: InfoField) => {
    const fieldEnd = parseStart + parsed;
    if (index >= limits.columns) stop('wideRecord');
    let [start, end] = [fieldStart, fieldEnd];
    if (dialect.trim) while (start < end && bytes[start] === SPACE) start++;
    if (dialect.trim || quoting) while (end > start && bytes[end - 1] === SPACE) end--;
    if (end - start < fieldEnd - fieldStart) trimmedFields++;
    if (quoting) quotedFields++;

    spans.push(out.length);
    // An unquoted value is taken from the bytes, because csv-parse trims more than spaces.
    if (quoting) out.text(value);
    else out.copy(bytes, start, end);
    spans.push(quoting || end > start ? out.length : ABSENT);
    fieldStart = fieldEnd + delimiterLength;
  };

  const endRecord = (offset: number) => {
    if (offset - last.offset > longestRecord(limits)) stop('longRecord');
    const isBlank = spans.slice(last.firstSpan).every((end, at) => at % 2 === 0 || end === ABSENT);
    if (isBlank) trimmedFields = last.trimmedFields;
    last = { firstSpan: spans.length, offset, line: lineAt(offset), quotedFields, trimmedFields };
    fieldStart = offset;
    if (starts.push(last) > limits.records) stop();
  };

  // csv-parse takes a comment after spaces or an empty field too, so it is only given what lies between them.
  const parseToComment = () => {
    parseStart = last.offset;
    const addRecord = (_: unknown, { bytes: parsed }: { bytes: number }) => {
      endRecord(parseStart + parsed);
      if (isAtComment()) throw AT_COMMENT;
      return null;
    };
    try {
      parse(input.subarray(parseStart), { ...parserOptions(dialect), cast: addField, on_record: addRecord });
      return false;
    } catch (error) {
      if (error === AT_COMMENT) return true;
      throw error;
    }
  };

  try {
    do while (isAtComment()) endRecord(nextLineStart(bytes, last.offset));
    while (parseToComment());
  } catch (error) {
    const kind = FAULTS[codeOf(error) ?? ''] as FaultKind | undefined;
    if (kind) fault = { kind, line: lineAt(fieldStart) };
    else if (error !== STOP) throw error;
  }
  const [firstSpan, offset, line] = (['firstSpan', 'offset', 'line'] as const).map((key) =>
    Int32Array.from(starts, (start) => start[key]),
  );
  return {
    ...last,
    text: out.written(),
    spans: Int32Array.from(spans),
    count: starts.length - 1,
    firstSpan,
    offset,
    line,
    fault,
  };
}
