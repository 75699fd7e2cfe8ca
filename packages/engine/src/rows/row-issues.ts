import { take } from '@rowmill/columns';
import { ProblemList, withRoom } from '@rowmill/columns/internal';
import type { Batch, Finding, Rejection } from '@rowmill/core';
import type { StageRole } from './stages.js';

/** All that has been said of one row. */
export interface RowIssue {
  /** The stage that made the row bad, if one did. */
  readonly stage?: StageRole;
  readonly findings: (Finding & Rejection)[];
}

/** A row's index in its batch as that was read, and what was said of it. */
export type IssuedRow = readonly [row: number, issue: RowIssue];

type Said = RowIssue['findings'][number];
type Kind = Pick<Said, 'code' | 'column'>;

const [NOTED, BAD, DROPPED] = [1, 2, 3];
/** Rows are given up in pieces of about this many cells, so that the objects made for each are short-lived. */
const CELLS_PER_PIECE = 8192;
/** A finding takes about as much memory as this many cells. */
const CELLS_PER_FINDING = 8;

/**
 * What has been said about the rows of the source's current batch, by each row's index as it was read. Every cell of a
 * batch may be bad, so there is no object for a row until it is given up.
 */
export class RowIssues {
  #findings = new ProblemList<Said>();
  /** For each row its last finding, and for each finding the row's one before it. They count from 1, and 0 is none. */
  #last = new Uint32Array(0);
  #previous = new Uint32Array(0);
  #states = new Uint8Array(0);
  /** For each bad row, the index in `#roles` of the stage that made it so. */
  #stages = new Uint8Array(0);
  readonly #roles: StageRole[] = [];
  #rows = 0;
  #undropped = 0;
  /** The findings that the source made, which come first, and how to rename them. */
  #renaming?: { count: number; apply: (finding: Said) => Said; columns: Map<Kind, string | undefined> };

  /** Ignores a finding that only follows from an earlier one, such as a null where a value was unreadable. */
  add(index: number, finding: Said, stage: StageRole): void {
    this.#states = withRoom(this.#states, index + 1);
    this.#stages = withRoom(this.#stages, index + 1);
    this.#last = withRoom(this.#last, index + 1);
    if (this.#isUnreadable(index, finding.column)) return;
    if (this.#last[index] === 0) this.#rows++;
    this.#findings.add(finding);
    const number = this.#findings.size;
    this.#previous = withRoom(this.#previous, number + 1);
    this.#previous[number] = this.#last[index];
    this.#last[index] = number;
    if (finding.severity === 'info' || finding.severity === 'warning') this.#states[index] ||= NOTED;
    else if (this.#states[index] < BAD) {
      if (!this.#roles.includes(stage)) this.#roles.push(stage);
      this.#stages[index] = this.#roles.indexOf(stage);
      this.#states[index] = BAD;
      this.#undropped++;
    }
  }

  /** Gives the source's findings the declared names of their columns. */
  rename(asDeclared: (finding: Said) => Said): void {
    this.#renaming = { count: this.#findings.size, apply: asDeclared, columns: new Map() };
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
    for (const row of this.#issued(batch)) this.#clear(batch.origin?.sourceIndex(row) ?? row);
  }

  /** Gives up the issues with these rows, in their order and a few at a time, each with its row's index in the batch. */
  *takeFor(batch: Batch): Generator<IssuedRow[]> {
    const width = batch.schema.fields.length;
    let [piece, cells]: [IssuedRow[], number] = [[], 0];
    for (const row of this.#issued(batch)) {
      const issue = this.#take(batch.origin?.sourceIndex(row) ?? row);
      piece.push([row, issue]);
      cells += width + CELLS_PER_FINDING * issue.findings.length;
      if (cells < CELLS_PER_PIECE) continue;
      yield piece;
      [piece, cells] = [[], 0];
    }
    if (piece.length > 0) yield piece;
  }

  #take(index: number): RowIssue {
    const findings: Said[] = [];
    for (let number = this.#last[index]; number > 0; number = this.#previous[number]) {
      const finding = this.#findings.at(number - 1);
      findings.push(
        this.#renaming && number <= this.#renaming.count ? this.#renaming.apply(finding) : finding,
      );
    }
    const stage = this.#states[index] >= BAD ? this.#roles[this.#stages[index]] : undefined;
    this.#clear(index);
    return { stage, findings: findings.reverse() };
  }

  #clear(index: number): void {
    if (this.#last[index] === 0) return;
    this.#last[index] = this.#states[index] = 0;
    if (--this.#rows === 0) [this.#findings, this.#renaming] = [new ProblemList(), undefined];
  }

  #isUnreadable(index: number, column?: string): boolean {
    for (let number = this.#last[index]; number > 0; number = this.#previous[number]) {
      const kind = this.#findings.kindAt(number - 1);
      if (kind.code === 'RAGGED_ROW' || kind.code === 'MALFORMED_FILE') return true;
      if (kind.code === 'CONVERSION_FAILED' && this.#columnOf(number, kind) === column) return true;
    }
    return false;
  }

  #columnOf(number: number, kind: Kind): string | undefined {
    if (!this.#renaming || number > this.#renaming.count) return kind.column;
    const { apply, columns } = this.#renaming;
    if (!columns.has(kind)) columns.set(kind, apply(this.#findings.at(number - 1)).column);
    return columns.get(kind);
  }

  #issued(batch: Batch): Iterable<number> {
    return this.#rows === 0 ? [] : this.#where(batch, NOTED, DROPPED);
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
