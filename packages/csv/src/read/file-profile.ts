import { addEvidence, type ColumnEvidence, noEvidence } from '@rowmill/columns/internal';
import type { CellRules } from '@rowmill/columns/text';
import { isFailure, type ReadContext } from '@rowmill/core';
import type { ChunkProfile } from '../csv.worker.js';
import { MOST_BREAKS, type Oddities } from '../profile/oddities.js';
import type { Suspect } from '../profile/swallowed-rows.js';
import { mostRowsOf, type RowShape } from '../split/rows.js';
import { csvTask } from '../tasks.js';
import type { Pass, TextPlace } from './pass.js';
import { splitInOrder } from './split-in-order.js';

export interface ProfileOptions {
  readonly file: string;
  /** Whether to look for the escapes of a text dump. */
  readonly mayBeDump: boolean;
  readonly maxRecords?: number;
}

/**
 * A file profile accumulates what the profiles of a file's chunks have found so far. Its offsets and lines
 * count from the file's start.
 */
export class FileProfile {
  readonly evidence: ColumnEvidence[];
  /** The number of rows up to the last that isn't an empty line. */
  rows = 0;
  unquotedFields = 0;
  trimmedFields = 0;
  /** The number of rows, including any empty lines at the end. */
  seenRows = 0;
  /** The line of the last row that a run with a limit takes. */
  lastLineTaken = Infinity;
  readonly breaks: Oddities['breaks'][number][] = [];
  lastRow: Oddities['lastRow'];
  backslashes: NonNullable<Oddities['backslashes']> = { hasStray: false };
  readonly #suspects = new Map<string, Suspect>();
  #skippedLines = 0;
  #blankRows = 0;

  constructor(
    readonly shape: RowShape,
    readonly options: ProfileOptions,
  ) {
    this.evidence = Array.from({ length: shape.width }, noEvidence);
  }

  /**
   * The number of lines that are not rows. That includes empty lines after the last value, since only those
   * between values are nulls.
   */
  get skippedLines(): number {
    return this.#skippedLines + this.seenRows - this.rows;
  }

  /** The number of skipped lines that are written as a row of nulls would be. */
  get blankRows(): number {
    return this.#blankRows + (this.shape.width === 1 ? this.seenRows - this.rows : 0);
  }

  get suspects(): Suspect[] {
    return [...this.#suspects.values()];
  }

  add(chunk: ChunkProfile, began: TextPlace): void {
    const { seenRows } = this;
    const { file, maxRecords = Infinity } = this.options;
    for (const [column, seen] of chunk.evidence.entries())
      addEvidence(this.evidence[column], seen, ({ row, line = 0 }) => ({
        file,
        line: began.line + line,
        row: seenRows + row,
      }));
    const rows = chunk.lines.length;
    if (maxRecords >= seenRows && maxRecords < seenRows + rows)
      this.lastLineTaken = began.line + chunk.lines[maxRecords - seenRows] - 1;
    if (chunk.filledRows > 0) this.rows = seenRows + chunk.filledRows;
    this.seenRows += rows;
    this.#skippedLines += chunk.skippedLines;
    this.#blankRows += chunk.blankRows;
    this.unquotedFields += chunk.unquotedFields;
    this.trimmedFields += chunk.trimmedFields;
    this.#addOddities(chunk.oddities, began);
  }

  #addOddities({ suspects, breaks, lastRow, backslashes }: Oddities, began: TextPlace): void {
    for (const { line, lastLine, sign } of suspects) {
      const key = JSON.stringify(sign);
      if (!this.#suspects.has(key))
        this.#suspects.set(key, { line: began.line + line, lastLine: began.line + lastLine, sign });
    }
    for (const { offset, line, followsBlank } of breaks.slice(0, MOST_BREAKS - this.breaks.length))
      this.breaks.push({ offset: began.offset + offset, line: began.line + line, followsBlank });
    if (lastRow) this.lastRow = { ...lastRow, line: began.line + lastRow.line };
    if (!backslashes) return;
    this.backslashes = {
      line:
        this.backslashes.line ?? (backslashes.line === undefined ? undefined : began.line + backslashes.line),
      hasStray: this.backslashes.hasStray || backslashes.hasStray,
    };
  }
}

/**
 * Adds a pass's rows to a file profile. If `mustBeEven` is set, it gives up and returns false at the first
 * ragged row.
 */
export async function profileRows(
  pass: Pass,
  fileProfile: FileProfile,
  rules: CellRules,
  { mustBeEven = false, onlyFirstChunk = false },
  { workers, signal, maxRecords = Infinity }: ReadContext,
): Promise<boolean> {
  const { shape, options } = fileProfile;
  const isPadded = shape.pads || shape.keepsBlankRows;
  const limits = isPadded ? { ...pass.limits, records: mostRowsOf(shape.width) } : pass.limits;
  const input = { dialect: pass.dialect, limits, shape, rules, mayBeDump: options.mayBeDump };
  const run = (bytes: Uint8Array) => workers.run(csvTask('profileChunk'), { ...input, bytes });
  try {
    for await (const [chunk, began] of splitInOrder(pass, run)) {
      signal.throwIfAborted();
      if (mustBeEven && chunk.isRagged) return false;
      fileProfile.add(chunk, began);
      if (onlyFirstChunk) break;
    }
  } catch (error) {
    // A run with a limit stops before it reaches a later fault, so that fault must not fail it.
    const isBeyondTheRun = isFailure(error) && error.line !== undefined && fileProfile.seenRows >= maxRecords;
    if (!isBeyondTheRun) throw error;
    fileProfile.rows = fileProfile.seenRows;
  }
  return true;
}
