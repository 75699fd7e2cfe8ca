/** Input past one of these is refused with `LIMIT_EXCEEDED`. */
export interface Limits {
  readonly recordBytes: number;
  readonly columns: number;
  /** Levels of lists and structs. */
  readonly nesting: number;
  /** One Parquet row group, uncompressed. */
  readonly rowGroupBytes: number;
  /** All the parts of a workbook, unpacked. */
  readonly workbookBytes: number;
  /** Gzip may expand to this at any ratio, and past it by `gzipRatio` times. */
  readonly gzipBytes: number;
  readonly gzipRatio: number;
}

export const DEFAULT_LIMITS: Limits = {
  recordBytes: 64 * 2 ** 20,
  columns: 16_384,
  nesting: 64,
  rowGroupBytes: 2 ** 30,
  workbookBytes: 4 * 2 ** 30,
  gzipBytes: 2 ** 30,
  gzipRatio: 1000,
};

/** A limit in bytes as messages show it. */
export function byteSize(bytes: number): string {
  if (bytes % 2 ** 30 === 0) return `${bytes / 2 ** 30} GiB`;
  return bytes % 2 ** 20 === 0 ? `${bytes / 2 ** 20} MiB` : `${bytes} bytes`;
}
