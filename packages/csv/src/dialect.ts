export const SPACE = 0x20;

/** How a file marks its fields. */
export interface Dialect {
  readonly delimiter: string;
  /** Empty if no field is quoted. */
  readonly quote: string;
  readonly escape: string;
  readonly trim: boolean;
  /** What starts a line that is no record. */
  readonly comment?: string;
  /** Written lines end with CRLF rather than LF. */
  readonly endsWithCrlf?: boolean;
}

export function dialectOf(
  delimiter: string,
  {
    quote,
    escape,
    trim = false,
    comment,
  }: { quote: string | false; escape?: string; trim?: boolean; comment?: string },
): Dialect {
  return {
    delimiter,
    quote: quote || '',
    escape: quote ? (escape ?? quote) : '',
    comment,
    trim: trim && delimiter[0] !== ' ',
  };
}

/** Whether the byte loops cover it. Other dialects go through csv-parse and csv-stringify. */
export function isPlain({ delimiter, quote, escape, comment = '' }: Dialect): boolean {
  return [delimiter, quote, comment].every((mark) => Buffer.byteLength(mark) <= 1) && escape === quote;
}
