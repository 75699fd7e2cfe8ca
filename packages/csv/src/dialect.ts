export const LF = 0x0a;
export const CR = 0x0d;
export const SPACE = 0x20;

/** How a file marks its fields. */
export interface Dialect {
  readonly delimiter: string;
  /** Empty if no field is quoted. */
  readonly quote: string;
  readonly escape: string;
  readonly trim: boolean;
}

export function dialectOf(
  delimiter: string,
  { quote, escape, trim = false }: { quote: string | false; escape?: string; trim?: boolean },
): Dialect {
  return {
    delimiter,
    quote: quote || '',
    escape: quote ? (escape ?? quote) : '',
    trim: trim && delimiter[0] !== ' ',
  };
}

/** Whether the byte loops cover it. Other dialects go through csv-parse and csv-stringify. */
export function isPlain({ delimiter, quote, escape }: Dialect): boolean {
  return Buffer.byteLength(delimiter) === 1 && Buffer.byteLength(quote) <= 1 && escape === quote;
}
