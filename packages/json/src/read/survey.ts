import { addEvidence, type ColumnEvidence, noEvidence, partsOf } from '@rowmill/columns';
import { counted, isFailure, type ReadContext, ReaderError } from '@rowmill/core';
import { jsonTask } from '../tasks.js';
import type { Pass } from './chunks.js';
import { runChunks } from './run-chunks.js';

/** Nested keys that are still to turn out shapeless may exceed the limit on columns for a while, but not by much. */
const SLACK = 8;

/** What a first pass over every record found. */
export interface Survey {
  readonly keys: Map<string, ColumnEvidence>;
  rows: number;
  blankLines: number;
  mostRowsInChunk: number;
}

export async function surveyRecords(pass: Pass, context: ReadContext): Promise<Survey> {
  const { workers, limits, maxRecords = Infinity } = context;
  const file = pass.file.name;
  const survey: Survey = { keys: new Map(), rows: 0, blankLines: 0, mostRowsInChunk: 0 };
  const { keys } = survey;
  let parts = 0;
  try {
    for await (const [chunk, lineOf] of runChunks(pass, context, (bytes) =>
      workers.run(jsonTask('surveyChunk'), { bytes, limits }),
    )) {
      for (const [key, seen] of chunk.evidence ?? []) {
        const evidence = keys.get(key) ?? noEvidence();
        keys.set(key, evidence);
        parts -= partsOf(evidence);
        addEvidence(evidence, seen, ({ row, line = 0 }) => ({
          file,
          line: lineOf(line),
          row: survey.rows + row,
        }));
        parts += partsOf(evidence);
      }
      if (!chunk.evidence || keys.size > limits.columns || parts > SLACK * Math.max(limits.columns, 1000)) {
        const message = `the records have more keys than the limit of ${counted(limits.columns, 'column')}`;
        throw new ReaderError('LIMIT_EXCEEDED', message, { file });
      }
      survey.rows += chunk.rows;
      survey.blankLines += chunk.lineCount - chunk.rows;
      survey.mostRowsInChunk = Math.max(survey.mostRowsInChunk, chunk.rows);
    }
  } catch (error) {
    // The run will stop before it comes to this fault.
    if (!isFailure(error) || error.line === undefined || survey.rows < maxRecords) throw error;
  }
  return survey;
}
