import { addEvidence, type ColumnEvidence, noEvidence, partsOf } from '@rowmill/columns/internal';
import { isFailure, type Limits, type ReadContext, ReaderError } from '@rowmill/core';
import { counted } from '@rowmill/core/advanced';
import type { ChunkProfile } from '../json.worker.js';
import { jsonTask } from '../tasks.js';
import type { Pass } from './chunks.js';
import { KEYED_RECORDS_HINT } from './keyed-records.js';
import { runChunks } from './run-chunks.js';

/**
 * Nested keys may exceed the limit on columns by this factor, because their column may yet turn out to be
 * shapeless and count as one.
 */
const SLACK = 8;

/** A file profile accumulates what the profiles of a file's chunks have found so far. */
export class FileProfile {
  readonly keys = new Map<string, ColumnEvidence>();
  rows = 0;
  values = 0;
  blankLines = 0;
  mostRowsInChunk = 0;
  #parts = 0;

  constructor(
    private readonly file: string,
    private readonly limits: Limits,
  ) {}

  add(chunk: ChunkProfile, lineOf: (line: number) => number): void {
    const { file, keys, limits, rows } = this;
    for (const [key, seen] of chunk.evidence ?? []) {
      const evidence = keys.get(key) ?? noEvidence();
      keys.set(key, evidence);
      this.#parts -= partsOf(evidence);
      addEvidence(evidence, seen, ({ row, line = 0 }) => ({ file, line: lineOf(line), row: rows + row }));
      this.#parts += partsOf(evidence);
    }
    if (
      !chunk.evidence ||
      keys.size > limits.columns ||
      this.#parts > SLACK * Math.max(limits.columns, 1000)
    ) {
      const hint = rows + chunk.rows === 1 ? `. ${KEYED_RECORDS_HINT}` : '';
      const message = `the records have more keys than the limit of ${counted(limits.columns, 'column')}${hint}`;
      throw new ReaderError('LIMIT_EXCEEDED', message, { file });
    }
    this.rows += chunk.rows;
    this.values += chunk.valueCount;
    this.blankLines += chunk.lineCount - chunk.rows;
    this.mostRowsInChunk = Math.max(this.mostRowsInChunk, chunk.rows);
  }
}

export async function profileRecords(pass: Pass, context: ReadContext): Promise<FileProfile> {
  const { workers, limits, maxRecords = Infinity } = context;
  const fileProfile = new FileProfile(pass.file.name, limits);
  const run = (bytes: Uint8Array) => workers.run(jsonTask('profileChunk'), { bytes, limits });
  try {
    for await (const [chunk, lineOf] of runChunks(pass, context, run)) {
      fileProfile.add(chunk, lineOf);
      if (pass.onlyFirstChunk) break;
    }
  } catch (error) {
    // A run with a limit stops before it reaches a later fault, so that fault must not fail it.
    if (!isFailure(error) || error.line === undefined || fileProfile.rows < maxRecords) throw error;
  }
  return fileProfile;
}
