import {
  type CellRules,
  hasValues,
  doubtAboutHeader,
  nameColumns,
  noEvidence,
  type TableEvidence,
} from '@rowmill/columns';
import { counted, type Problem, type Profile, quoted, type ReadContext } from '@rowmill/core';
import type { ReaderSettings } from '../options.js';
import type { RowShape } from '../split/rows.js';
import type { TableArea } from './find-table.js';
import { HEAD_BYTES, type HeadRecord, readFirstRecord } from './head.js';
import type { Pass } from './split-in-order.js';
import { type Survey, surveyRows } from './survey.js';

/** All that decoding needs to know beside the types, from a pass over the whole file. */
export interface Layout {
  /** Without the header. */
  readonly area: TableArea;
  readonly shape: RowShape;
  readonly rules: CellRules;
  readonly rows: number;
}

/** A table that has been found, and whose rows are still to be read. */
export interface FoundTable {
  /** Over the rows after the header. */
  readonly pass: Pass;
  readonly head: HeadRecord;
  readonly area: TableArea;
  readonly settings: ReaderSettings;
}

/** Settles the columns, and reports what it had to guess, skip or trim. */
export function profileOf(
  { pass, head, area, settings }: FoundTable,
  survey: Survey,
  context: ReadContext,
): Profile<TableEvidence, Layout> {
  const header = settings.header ? head.fields : [];
  const file = pass.file.name;
  const warn = (problem: Problem) =>
    context.report({ severity: 'warning', file, line: head.start.line, ...problem });

  const { width } = survey.shape;
  const named = header.findLastIndex(Boolean) + 1;
  // A separator at the end of each line makes a column with no name and no values.
  const filled = survey.evidence.findLastIndex((seen) => hasValues(seen, { emptyIsNull: true })) + 1;
  const columnCount = Math.max(named, filled, settings.header ? 1 : width - 1, 1);
  if (settings.header && width !== header.length && (width < named || filled > header.length)) {
    const mended =
      width < named
        ? 'The last columns are null'
        : 'The last columns are named by their numbers. If it is a title, set skip_rows';
    const message = `the header has ${counted(header.length, 'field')}, but every row has ${width}. ${mended}.`;
    warn({ code: 'UNEVEN_HEADER', message });
  }

  const unquoted = survey.unquotedFields + (settings.header ? head.unquotedFields : 0);
  const trailing = Math.max(header.length - columnCount, 0) + Math.max(width - columnCount, 0) * survey.rows;
  const { nullValues, decimalMark, dateOrder, infer } = settings;
  const rules = { nullValues, emptyIsNull: unquoted <= trailing };

  const names = nameColumns(header, columnCount, warn);
  const doubt = context.declared?.match(names).some(Boolean)
    ? undefined
    : doubtAboutHeader(header, survey.evidence);
  if (doubt) warn(doubt);
  reportTidying(survey, head, area, settings, file, context);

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
      columns: names.map((name, column) => ({ name, evidence: survey.evidence[column] ?? noEvidence() })),
      ...{ infer, decimalMark, dateOrder, emptyIsNull: rules.emptyIsNull },
      hasNullValues: nullValues !== undefined,
      commaSeparates: dialect.delimiter === ',',
    },
    layout: {
      area: { dialect, start: pass.start, end: area.end },
      shape: survey.shape,
      rules,
      rows: survey.rows,
    },
  };
}

/** Rows are as wide as the header, unless every one of them has the same other width. */
export async function surveyAtBestWidth(
  { pass, head, settings }: FoundTable,
  context: ReadContext,
  onlyFirstChunk = false,
): Promise<Survey> {
  const headWidth = head.fields.length;
  const { padShortRows, nullValues } = settings;
  const surveyAt = (width: number) => {
    const shape = {
      width,
      keepsEmptyLines: width === 1 && headWidth === 1,
      pads: padShortRows && width === headWidth,
    };
    return surveyRows(
      pass,
      shape,
      { nullValues },
      { mustBeEven: width !== headWidth, onlyFirstChunk },
      context,
    );
  };
  const firstWidth =
    (await readFirstRecord({ ...pass, chunkBytes: HEAD_BYTES, ahead: 0 }))?.fields.length ?? headWidth;
  const isPadded = padShortRows && firstWidth < headWidth;
  return ((isPadded ? undefined : await surveyAt(firstWidth)) ?? (await surveyAt(headWidth))) as Survey;
}

function reportTidying(
  survey: Survey,
  head: HeadRecord,
  { start, title, dialect }: TableArea,
  { header, skipFooter }: ReaderSettings,
  file: string,
  context: ReadContext,
) {
  const tell = (code: string, message: string) => context.report({ severity: 'info', code, file, message });
  const blank = survey.skippedLines + head.skippedLines;
  const skipped = [
    start.line > 1 &&
      `${counted(start.line - 1, 'line')} above the table${title ? `, from ${quoted(title)}` : ''}`,
    blank > 0 && counted(blank, dialect.comment ? 'blank or comment line' : 'blank line'),
    skipFooter > 0 && `${counted(skipFooter, 'line')} below the table`,
  ].filter(Boolean);
  if (skipped.length > 0) tell('LINES_SKIPPED', `skipped ${skipped.join(' and ')}`);
  const trimmed = survey.trimmedFields + (header ? head.trimmedFields : 0);
  if (trimmed > 0)
    tell(
      'SPACES_TRIMMED',
      `removed spaces around ${counted(trimmed, 'value')}. Set trim: false to keep them.`,
    );
}
