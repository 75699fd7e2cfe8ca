import { Field, Schema, Utf8 } from 'apache-arrow';
import { hasValues, inferField, noEvidence, type NullRules } from '@rowmill/columns';
import { counted, type Problem, type ReadContext } from '@rowmill/core';
import { looksLikeData, nameColumns } from '../guess/header.js';
import type { ReaderSettings } from '../options.js';
import type { RowShape } from '../split/rows.js';
import { type HeadRecord, readFirstRecord } from './head.js';
import type { Pass } from './split-in-order.js';
import { type Survey, surveyRows } from './survey.js';

/** All that decoding needs to know, from a pass over the whole file. */
export interface Layout {
  readonly schema: Schema;
  readonly shape: RowShape;
  readonly rules: NullRules;
  readonly rows: number;
}

/** Settles the columns and their types, and reports what it had to guess, skip or trim. */
export async function findLayout(
  pass: Pass,
  head: HeadRecord,
  settings: ReaderSettings,
  context: ReadContext,
): Promise<Layout> {
  const header = settings.header ? head.fields : [];
  const survey = await surveyAtBestWidth(pass, head, settings, context);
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
      width < named ? 'The last columns are null' : 'The last columns are named by their numbers';
    const message = `the header has ${counted(header.length, 'field')}, but every row has ${width}. ${mended}.`;
    warn({ code: 'UNEVEN_HEADER', message });
  }

  const unquoted = survey.unquotedFields + (settings.header ? header.length - head.quotedFields : 0);
  const trailing = Math.max(header.length - columnCount, 0) + Math.max(width - columnCount, 0) * survey.rows;
  const rules = { nullValues: settings.nullValues, emptyIsNull: unquoted <= trailing };

  const names = nameColumns(header, columnCount, warn);
  const inferred = names.map((name, column) =>
    inferField(name, survey.evidence[column] ?? noEvidence(), rules),
  );
  const declared = context.declared?.match(names) ?? [];
  if (!declared.some(Boolean) && looksLikeData(header, inferred)) {
    const message =
      'the first row looks like the rows below it, but was used as the header. If it is data, set header: false.';
    warn({ code: 'HEADER_LOOKS_LIKE_DATA', message });
  }
  for (const [column, { warning }] of inferred.entries())
    if (warning && settings.infer && !declared[column]) warn(warning);
  reportTidying(survey, head, settings, file, context);

  const fields = inferred.map(({ field }, column) => {
    const type = declared[column]?.type ?? (settings.infer ? undefined : new Utf8());
    return type ? new Field(field.name, type, true) : field;
  });
  return { schema: new Schema(fields), shape: survey.shape, rules, rows: survey.rows };
}

/** Rows are as wide as the header, unless every one of them has the same other width. */
async function surveyAtBestWidth(
  pass: Pass,
  head: HeadRecord,
  settings: ReaderSettings,
  context: ReadContext,
) {
  const headWidth = head.fields.length;
  const surveyAt = (width: number) =>
    surveyRows(
      pass,
      { width, keepsEmptyLines: width === 1 && headWidth === 1 },
      settings,
      width !== headWidth,
      context,
    );
  const firstWidth = (await readFirstRecord({ ...pass, ahead: 0 }))?.fields.length ?? headWidth;
  return ((await surveyAt(firstWidth)) ?? (await surveyAt(headWidth))) as Survey;
}

function reportTidying(
  survey: Survey,
  head: HeadRecord,
  { header }: ReaderSettings,
  file: string,
  context: ReadContext,
) {
  const skipped = survey.skippedLines + head.skippedLines;
  const trimmed = survey.trimmedFields + (header ? head.trimmedFields : 0);
  if (skipped > 0) {
    context.report({
      severity: 'info',
      code: 'LINES_SKIPPED',
      file,
      message: `skipped ${counted(skipped, 'blank line')}`,
    });
  }
  if (trimmed > 0) {
    const message = `removed spaces around ${counted(trimmed, 'value')}. Set trim: false to keep them.`;
    context.report({ severity: 'info', code: 'SPACES_TRIMMED', file, message });
  }
}
