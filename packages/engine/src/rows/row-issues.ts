import { take } from '@rowmill/columns';
import type { Batch, Finding, Rejection } from '@rowmill/core';
import type { StageRole } from './stages.js';

/** All that has been said of one row. */
export interface RowIssue {
  /** The stage that made the row bad, if one did. */
  stage?: StageRole;
  readonly findings: (Finding & Rejection)[];
}

const [NOTED, BAD, DROPPED] = [1, 2, 3];

/** What has been said about the rows of the source's current batch, by each row's index as it was read. */
export class RowIssues {
  readonly #issues = new Map<number, RowIssue>();
  #states = new Uint8Array(0);
  #undropped = 0;

  /** Ignores a finding that only follows from an earlier one, such as a null where a value was unreadable. */
  add(index: number, finding: RowIssue['findings'][number], stage: StageRole): void {
    const issue = this.#issues.get(index) ?? { findings: [] };
    const isUnreadable = ({ code, column }: Finding) =>
      code === 'RAGGED_ROW' ||
      code === 'MALFORMED_FILE' ||
      (code === 'CONVERSION_FAILED' && column === finding.column);
    if (issue.findings.some(isUnreadable)) return;
    this.#issues.set(index, issue);
    issue.findings.push(finding);
    if (index >= this.#states.length) {
      const larger = new Uint8Array(2 * index + 1024);
      larger.set(this.#states);
      this.#states = larger;
    }
    if (finding.severity === 'info' || finding.severity === 'warning') this.#states[index] ||= NOTED;
    else if (issue.stage === undefined) {
      issue.stage = stage;
      this.#states[index] = BAD;
      this.#undropped++;
    }
  }

  /** Gives the source's findings the declared names of their columns. */
  rename(asDeclared: <Said extends Finding>(finding: Said) => Said): void {
    for (const { findings } of this.#issues.values())
      for (const [at, finding] of findings.entries()) findings[at] = asDeclared(finding);
  }

  get isEmpty(): boolean {
    return this.#issues.size === 0;
  }

  /** How many of the rows that a stage was given are now bad. Each is counted only once. */
  countNewlyBad(given: Batch): number {
    if (this.#undropped === 0) return 0;
    const bad = this.#where(given, BAD, BAD);
    for (const row of bad) this.#states[given.origin?.sourceIndex(row) ?? row] = DROPPED;
    this.#undropped -= bad.length;
    return bad.length;
  }

  withoutBad(batch: Batch): Batch {
    return take(batch, this.#where(batch, 0, NOTED));
  }

  onlyBad(batch: Batch): Batch {
    return take(batch, this.#where(batch, BAD, DROPPED));
  }

  /** Drops what the source said of rows that an earlier run settled. */
  forget(batch: Batch): void {
    this.countNewlyBad(batch);
    this.takeFor(batch);
  }

  /** Gives up the issues with these rows, in their order, each with its row's index in the batch. */
  takeFor(batch: Batch): [number, RowIssue][] {
    if (this.isEmpty) return [];
    return Array.from(this.#where(batch, NOTED, DROPPED), (row) => {
      const index = batch.origin?.sourceIndex(row) ?? row;
      const issue = this.#issues.get(index) as RowIssue;
      this.#issues.delete(index);
      this.#states[index] = 0;
      return [row, issue];
    });
  }

  /** The rows whose state is in this range. */
  #where({ numRows, origin }: Batch, least: number, most: number): Uint32Array {
    const states = this.#states;
    const rows = new Uint32Array(numRows);
    let count = 0;
    for (let row = 0; row < numRows; row++) {
      const index = origin ? origin.sourceIndex(row) : row;
      const state = index < states.length ? states[index] : 0;
      if (state >= least && state <= most) rows[count++] = row;
    }
    return rows.subarray(0, count);
  }
}
