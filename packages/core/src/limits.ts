/**
 * Limits bound the size of input, so that a damaged or hostile file can't exhaust memory. A reader gets them
 * as `context.limits`, and refuses input past one with `LIMIT_EXCEEDED`.
 */
export interface Limits {
  readonly recordBytes: number;
  readonly columns: number;
  /** The most levels of nested lists and structs. */
  readonly nesting: number;
  /** The most bytes in one Parquet row group or Arrow record batch, uncompressed. */
  readonly rowGroupBytes: number;
  /** The most bytes in all the parts of a workbook, unpacked. */
  readonly workbookBytes: number;
  /**
   * Gzip or zip data may expand to this many bytes at any ratio. Past that, it may expand by at most `gzipRatio`
   * times.
   */
  readonly gzipBytes: number;
  readonly gzipRatio: number;
}

/** The limits on input that apply where a run sets none of its own. */
export const DEFAULT_LIMITS: Limits = {
  recordBytes: 64 * 2 ** 20,
  columns: 16_384,
  nesting: 64,
  rowGroupBytes: 2 ** 30,
  workbookBytes: 4 * 2 ** 30,
  gzipBytes: 2 ** 30,
  gzipRatio: 1000,
};

/** Formats a limit in bytes for a message, such as `64 MiB`. */
export function byteSize(bytes: number): string {
  if (bytes % 2 ** 30 === 0) return `${bytes / 2 ** 30} GiB`;
  return bytes % 2 ** 20 === 0 ? `${bytes / 2 ** 20} MiB` : `${bytes} bytes`;
}
