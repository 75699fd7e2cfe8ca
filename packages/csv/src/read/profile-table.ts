import {
  type Cells,
  doubtAboutHeader,
  doubtAboutLastRow,
  extentOf,
  familyOf,
  hasValues,
  isDistinctHeader,
  nameColumns,
  noEvidence,
  type TableEvidence,
} from '@rowmill/columns/internal';
import { type Problem, quoted, type ReadContext } from '@rowmill/core';
import { counted, type Profile } from '@rowmill/core/advanced';
import type { ReaderSettings } from '../options.js';
import { doubtAboutBackslashes, doubtAboutLoneColumn, doubtAboutQuotes } from '../profile/dialect-doubts.js';
import type { TableArea } from './find-table.js';
import type { FoundTable } from './found-table.js';
import { HEAD_BYTES, type HeadRecord, readFirstRecord } from './head.js';
import type { Layout } from './layout.js';
import { FileProfile, profileRows } from './file-profile.js';

/**
 * Names the columns and builds the profile that the engine gets. It reports what had to be guessed, skipped
 * or trimmed.
 */
export function profileOf(
  table: FoundTable,
  fileProfile: FileProfile,
  context: ReadContext,
): Profile<TableEvidence, Layout> {
  const { pass, head, area, settings } = table;
  const file = pass.file.name;
  const warn = (problem?: Problem) =>
    problem && context.report({ severity: 'warning', file, line: head.start.line, ...problem });

  const { width } = fileProfile.shape;
  // A separator at the end of each line makes a column with no name and no values.
  const filled = fileProfile.evidence.findLastIndex((seen) => hasValues(seen, { emptyIsNull: true })) + 1;
  const { header, uneven } = headerFor(table, fileProfile, filled);
  const columnCount = Math.max(extentOf(header), filled, settings.header ? 1 : width - 1, 1);
  warn(doubtAboutBackslashes(fileProfile));
  warn(doubtAboutQuotes(table, fileProfile));
  warn(doubtAboutLoneColumn(table, fileProfile));
  warn(uneven);

  const unquoted = fileProfile.unquotedFields + (settings.header ? head.unquotedFields : 0);
  const trailing =
    Math.max(header.length - columnCount, 0) + Math.max(width - columnCount, 0) * fileProfile.rows;
  const { nullValues, decimalMark, dateOrder, infer } = settings;
  const rules = { nullValues, emptyIsNull: unquoted <= trailing };

  // Doubt about the header comes first, since it is the likely cause of any repeated names.
  const isConfirmed = context.declared
    ?.match(nameColumns(header, columnCount, () => undefined))
    .some(Boolean);
  if (!isConfirmed) warn(doubtAboutHeader(header, fileProfile.evidence.slice(0, columnCount)));
  const names = nameColumns(header, columnCount, warn);
  const { lastRow } = fileProfile;
  const totals = lastRow && fileProfile.rows > 1 ? doubtAboutLastRow(lastRow.cells) : undefined;
  warn(totals && { ...totals, line: lastRow?.line });
  reportTidying(fileProfile, head, area, settings, file, context);

  const { dialect } = area;
  return {
    guesses: {
      delimiter: dialect.delimiter,
      encoding: pass.file.encoding,
      header: settings.header,
      skip_rows: area.start.line - 1,
    },
    evidence: {
      file,
      columns: names.map((name, column) => ({
        name,
        evidence: fileProfile.evidence[column] ?? noEvidence(),
      })),
      ...{ infer, decimalMark, dateOrder, emptyIsNull: rules.emptyIsNull },
      hasNullValues: nullValues !== undefined,
      delimiter: dialect.delimiter,
    },
    layout: {
      area: { dialect, start: pass.start, end: area.end },
      shape: fileProfile.shape,
      rules,
      rows: fileProfile.rows,
      mayHaveTitle: mayHaveTitle(table),
    },
  };
}

/**
 * Returns the header to name the columns by, and a warning if every row has another number of fields than it.
 *
 * @param filled How many columns there are up to the last that has a value.
 */
function headerFor(
  table: FoundTable,
  fileProfile: FileProfile,
  filled: number,
): { header: Cells; uneven?: Problem } {
  const { head, settings } = table;
  const { width } = fileProfile.shape;
  const header = settings.header ? head.fields : [];
  const isShort = width < extentOf(header);
  if (!settings.header || width === header.length) return { header };
  const isTrailing = !isShort && filled <= header.length;

  const hasRowNames = isFromR(table, fileProfile);
  if (isTrailing && !hasRowNames) return { header };
  const uneven = (mended: string) => ({
    code: 'UNEVEN_HEADER',
    message: `the header has ${counted(header.length, 'field')}, but every row has ${width}. ${mended}.`,
  });
  const ifFirst =
    "If it is the first that has no name, as from R's write.table, put a separator before the header";
  if (isTrailing) return { header, uneven: uneven(`The last is empty, and is left out. ${ifFirst}`) };
  const mended = isShort
    ? 'The last columns are null'
    : hasRowNames
      ? "The first is taken for R's row names, and is named by its number"
      : `The last columns are named by their numbers. ${ifFirst}; if the header is a title, set skip_rows`;
  return { header: hasRowNames ? [null, ...header] : header, uneven: uneven(mended) };
}

/**
 * Returns whether R's `write.table` wrote the file. It quotes the header and the row names, which are unique
 * and have no column name. It never quotes a number.
 */
function isFromR({ head, top, area }: FoundTable, { shape, unquotedFields, evidence }: FileProfile): boolean {
  const quotesNumbers = unquotedFields === 0 && evidence.slice(1).some((column) => familyOf(column));
  return (
    shape.width === head.fields.length + 1 &&
    head.unquotedFields === 0 &&
    !quotesNumbers &&
    top.every(({ raw }) => raw.startsWith(area.dialect.quote)) &&
    new Set(top.slice(1).map(({ cells }) => cells[0])).size === top.length - 1
  );
}

function mayHaveTitle({ head, top, settings }: FoundTable): boolean {
  const others = top.slice(1).filter(({ cells }) => cells.length !== head.fields.length);
  return settings.header && others.length > 1 && 2 * others.length > top.length;
}

/** Profiles the table's rows at the header's width, unless every row has the same other width. */
export async function profileAtBestWidth(
  { pass, head, top, settings }: FoundTable,
  context: ReadContext,
  onlyFirstChunk = false,
): Promise<FileProfile> {
  const headWidth = head.fields.length;
  const { padShortRows, nullValues, blankRows, backslashEscapes } = settings;
  const hasNullMarks = () => top.some(({ raw }) => raw.split(pass.dialect.delimiter).includes('\\N'));
  const options = {
    file: pass.file.name,
    mayBeDump: backslashEscapes === undefined && (pass.dialect.delimiter === '\t' || hasNullMarks()),
    maxRecords: context.maxRecords,
  };
  const isRepeatBad = settings.header && settings.skipRows === undefined && isDistinctHeader(head.fields);
  const profileAt = async (width: number) => {
    const shape = {
      width,
      keepsEmptyLines: width === 1 && headWidth === 1 && blankRows === undefined,
      keepsBlankRows: blankRows === 'keep',
      pads: padShortRows && width === headWidth,
      header: isRepeatBad ? head.fields : undefined,
    };
    const fileProfile = new FileProfile(shape, options);
    const mustBeEven = width !== headWidth;
    return (await profileRows(pass, fileProfile, { nullValues }, { mustBeEven, onlyFirstChunk }, context))
      ? fileProfile
      : undefined;
  };
  const first = await readFirstRecord({ ...pass, chunkBytes: HEAD_BYTES, ahead: 0 });
  const firstWidth = first && !first.isMalformed ? first.fields.length : headWidth;
  const isPadded = padShortRows && firstWidth < headWidth;
  return ((isPadded ? undefined : await profileAt(firstWidth)) ??
    (await profileAt(headWidth))) as FileProfile;
}

function reportTidying(
  fileProfile: FileProfile,
  head: HeadRecord,
  { start, title, dialect }: TableArea,
  { header, skipFooter, blankRows }: ReaderSettings,
  file: string,
  context: ReadContext,
) {
  const tell = (code: string, message: string) => context.report({ severity: 'info', code, file, message });
  const blank = fileProfile.skippedLines + head.skippedLines;
  const skipped = [
    start.line > 1 &&
      `${counted(start.line - 1, 'line')} above the table${title ? `, from ${quoted(title)}` : ''}`,
    blank > 0 && counted(blank, dialect.comment ? 'blank or comment line' : 'blank line'),
    skipFooter > 0 && `${counted(skipFooter, 'line')} below the table`,
  ].filter(Boolean);
  if (skipped.length > 0) tell('LINES_SKIPPED', `skipped ${skipped.join(' and ')}`);
  if (blankRows === undefined) context.record?.({ blankRows: { file, count: fileProfile.blankRows } });
  const trimmed = fileProfile.trimmedFields + (header ? head.trimmedFields : 0);
  if (trimmed > 0)
    tell(
      'SPACES_TRIMMED',
      `removed spaces around ${counted(trimmed, 'value')}. Set trim: false to keep them.`,
    );
}
