import { addEvidence, type CellRules, type ColumnEvidence, noEvidence } from '@rowmill/columns';
import { isFailure, type ReadContext } from '@rowmill/core';
import type { ChunkSurvey } from '../csv.worker.js';
import { mostRowsOf, type RowShape } from '../split/rows.js';
import { csvTask } from '../tasks.js';
import { type Pass, splitInOrder, type TextPlace } from './split-in-order.js';

/** What a look at every row has found so far. */
export class Survey {
  readonly evidence: ColumnEvidence[];
  /** Up to the last that isn't an empty line. */
  rows = 0;
  unquotedFields = 0;
  trimmedFields = 0;
  /** With the empty lines after those. */
  seenRows = 0;
  #skippedLines = 0;

  constructor(
    readonly shape: RowShape,
    private readonly file: string,
  ) {
    this.evidence = Array.from({ length: shape.width }, noEvidence);
  }

  /** Empty lines after the last value are not between values. */
  get skippedLines(): number {
    return this.#skippedLines + this.seenRows - this.rows;
  }

  add(chunk: ChunkSurvey, began: TextPlace): void {
    const { file, seenRows } = this;
    for (const [column, seen] of chunk.evidence.entries())
      addEvidence(this.evidence[column], seen, ({ row, line = 0 }) => ({
        file,
        line: began.line + line,
        row: seenRows + row,
      }));
    if (chunk.filledRows > 0) this.rows = seenRows + chunk.filledRows;
    this.seenRows += chunk.rows;
    this.#skippedLines += chunk.skippedLines;
    this.unquotedFields += chunk.unquotedFields;
    this.trimmedFields += chunk.trimmedFields;
  }
}

/** Gives undefined at a ragged row if `mustBeEven`. */
export async function surveyRows(
  pass: Pass,
  shape: RowShape,
  rules: CellRules,
  { mustBeEven = false, onlyFirstChunk = false },
  { workers, signal, maxRecords = Infinity }: ReadContext,
): Promise<Survey | undefined> {
  const { dialect, file } = pass;
  const limits = shape.pads ? { ...pass.limits, records: mostRowsOf(shape.width) } : pass.limits;
  const survey = new Survey(shape, file.name);
  const run = (bytes: Uint8Array) =>
    workers.run(csvTask('surveyChunk'), { bytes, dialect, limits, shape, rules });
  try {
    for await (const [chunk, began] of splitInOrder(pass, run)) {
      signal.throwIfAborted();
      if (mustBeEven && chunk.isRagged) return undefined;
      survey.add(chunk, began);
      if (onlyFirstChunk) break;
    }
  } catch (error) {
    // The run will stop before it comes to this fault.
    const isBeyondTheRun = isFailure(error) && error.line !== undefined && survey.seenRows >= maxRecords;
    if (!isBeyondTheRun) throw error;
    survey.rows = survey.seenRows;
  }
  return survey;
}
