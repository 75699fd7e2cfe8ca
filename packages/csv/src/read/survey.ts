import { addEvidence, type ColumnEvidence, noEvidence, type CellRules } from '@rowmill/columns';
import { isFailure, type ReadContext } from '@rowmill/core';
import { mostRowsOf, type RowShape } from '../split/rows.js';
import { csvTask } from '../tasks.js';
import { type Pass, splitInOrder } from './split-in-order.js';

/** What a first pass over every row found. */
export interface Survey {
  readonly shape: RowShape;
  readonly evidence: ColumnEvidence[];
  rows: number;
  skippedLines: number;
  unquotedFields: number;
  trimmedFields: number;
}

/** Gives undefined at a ragged row if `mustBeEven`. */
export async function surveyRows(
  pass: Pass,
  shape: RowShape,
  rules: CellRules,
  mustBeEven: boolean,
  { workers, signal, maxRecords = Infinity }: ReadContext,
): Promise<Survey | undefined> {
  const { dialect, file } = pass;
  const limits = shape.pads ? { ...pass.limits, records: mostRowsOf(shape.width) } : pass.limits;
  const evidence = Array.from({ length: shape.width }, noEvidence);
  const survey: Survey = { shape, evidence, rows: 0, skippedLines: 0, unquotedFields: 0, trimmedFields: 0 };
  const run = (bytes: Uint8Array) =>
    workers.run(csvTask('surveyChunk'), { bytes, dialect, limits, shape, rules });
  let rows = 0;
  try {
    for await (const [chunk, began] of splitInOrder(pass, run)) {
      signal.throwIfAborted();
      if (mustBeEven && chunk.isRagged) return undefined;
      for (const [column, seen] of chunk.evidence.entries()) {
        addEvidence(evidence[column], seen, ({ row, line = 0 }) => ({
          file: file.name,
          line: began.line + line,
          row: rows + row,
        }));
      }
      if (chunk.filledRows > 0) survey.rows = rows + chunk.filledRows;
      rows += chunk.rows;
      survey.skippedLines += chunk.skippedLines;
      survey.unquotedFields += chunk.unquotedFields;
      survey.trimmedFields += chunk.trimmedFields;
    }
  } catch (error) {
    // The run will stop before it comes to this fault.
    const isBeyondTheRun = isFailure(error) && error.line !== undefined && rows >= maxRecords;
    if (!isBeyondTheRun) throw error;
    survey.rows = rows;
  }
  // Empty lines after the last value are not between values.
  survey.skippedLines += rows - survey.rows;
  return survey;
}
