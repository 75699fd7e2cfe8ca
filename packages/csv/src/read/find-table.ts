import { findHeader, HEADER_NOT_FOUND, type Utf8File } from '@rowmill/columns';
import { type Limits, ReaderError } from '@rowmill/core';
import { type Dialect, dialectOf } from '../dialect.js';
import { guessDelimiter } from '../guess/delimiter.js';
import { sampleRows } from '../guess/sample.js';
import type { ReaderSettings } from '../options.js';
import { findFooter, readTop } from './margins.js';
import type { TextPlace } from './split-in-order.js';

/** Where in its file a table is, from its header to its last row, and how it marks its fields. */
export interface TableArea {
  readonly dialect: Dialect;
  readonly start: TextPlace;
  readonly end?: number;
  /** The first line of a title that was found rather than named by `skip_rows`. */
  readonly title?: string;
}

export async function findTable(
  file: Utf8File,
  settings: ReaderSettings,
  limits: Limits,
): Promise<TableArea> {
  const { header, headerRows, skipRows, skipFooter } = settings;
  const splitLimits = { ...limits, records: Infinity };
  const top = await readTop(file, skipRows ?? 0, limits);
  const delimiter = settings.delimiter ?? top.sep ?? guessDelimiter(top, file.name, settings, splitLimits);
  const dialect = dialectOf(delimiter, settings);
  const end = skipFooter > 0 ? await findFooter(file, skipFooter, dialect) : undefined;
  if (skipRows !== undefined) return { dialect, start: top.start, end };

  const rows = sampleRows(top, dialect, splitLimits);
  const { index, isPlain } = findHeader(rows, header ? headerRows : 0);
  if (!isPlain)
    throw new ReaderError(HEADER_NOT_FOUND.code, HEADER_NOT_FOUND.message, {
      file: file.name,
      line: rows[index].start.line,
    });
  return index === 0
    ? { dialect, start: top.start, end }
    : { dialect, start: rows[index].start, end, title: rows[0].cells.find(Boolean) ?? '' };
}
