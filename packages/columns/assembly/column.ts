// This file processes a column, in runs of like cells where it can and cell by cell where it can't.
import { POINT } from './ascii';
import { copyCell, decimalMark, storeCell } from './decode';
import { noteCell, startEvidence, Tally } from './evidence';
import { findCell, nullValueCount, rowCount } from './grid';
import { wholePowerOfTen } from './digits';
import { booleanRun, copyRun, momentRun, numberRun, textRun, wholeRun } from './runs';
import { Storage } from './storage';
import { isPercent, Outcome, storeTyped, takesAmounts } from './typed-numbers';

let areRunsOn = true;

/**
 * Turns the fast paths for runs on or off. The tests turn them off, to compare them with the general code.
 */
export function setRuns(areOn: bool): void {
  areRunsOn = areOn;
}

/**
 * Returns whether runs may be used for a column. They can't be when the user has named words for null, which
 * they don't check.
 */
function takesRuns(column: i32): bool {
  return areRunsOn && column >= 0 && nullValueCount <= 0;
}

function limitOf(row: i32): i32 {
  return min((row | 63) + 1, rowCount);
}

/**
 * Examines every cell of a column. It writes the facts, and then each tally's count and first row, as 32-bit
 * integers to `evidence`, which must be zeroed.
 */
export function gatherEvidence(column: i32, evidence: usize): void {
  startEvidence(evidence);
  for (let row = 0, last = Tally.Empty; row < rowCount; row = limitOf(row))
    last = gatherRows(column, row, limitOf(row), last);
}

/** Examines some rows of one run, given the kind of the cell before them, and returns the kind of the last. */
function gatherRows(column: i32, row: i32, limit: i32, last: Tally): Tally {
  const hasRuns = takesRuns(column);
  for (; row < limit; row++) {
    if (hasRuns) row = runLike(last, column, row, limit);
    if (row < limit && findCell(row, column)) last = noteCell(row);
  }
  return last;
}

function runLike(last: Tally, column: i32, row: i32, limit: i32): i32 {
  if (last >= Tally.Number && last <= Tally.PointOrGroups)
    return numberRun(column, wholeRun(column, row, limit, 0, 0), limit, true, false, 0, 0);
  if (last == Tally.Date || last == Tally.Timestamp)
    return momentRun(column, row, limit, last == Tally.Timestamp, 0, 0, 0);
  return last == Tally.Boolean ? booleanRun(column, row, limit, 0, 0) : textRun(column, row, limit);
}

/**
 * Converts a column to a type other than text, and returns how many cells failed. Their rows are written to
 * `failures`, with their `Outcome` from bit 29 on. `values` and `validity` must be zeroed. It also writes `evidence`, which is complete only if
 * `gathers` is set.
 *
 * @param places The digits after the point, of a decimal or of a time's seconds.
 * @param detail A decimal's precision, or whether a timestamp has a zone.
 */
export function decodeColumn(
  column: i32,
  storage: Storage,
  places: i32,
  detail: i32,
  values: usize,
  validity: usize,
  failures: usize,
  evidence: usize,
  gathers: bool,
): i32 {
  startEvidence(evidence, !gathers);
  const hasRuns = takesRuns(column) && !isPercent;
  let failed = 0;
  for (let row = 0; row < rowCount; row++) {
    for (let limit = row; hasRuns && row == limit && row < rowCount;)
      row = runOf(storage, places, detail, column, row, (limit = limitOf(row)), values, validity);
    if (row == rowCount || !findCell(row, column)) continue;
    if (gathers) noteCell(row);
    let outcome = Outcome.Stored;
    if (takesAmounts) outcome = storeTyped(storage, places, detail, values, validity, row);
    else if (!inline.always(storeCell(storage, places, detail, values, validity, row)))
      outcome = Outcome.Failed;
    if (outcome != Outcome.Stored) store<i32>(failures + 4 * failed++, row | (outcome << 29));
  }
  return failed;
}

function runOf(
  storage: Storage,
  places: i32,
  detail: i32,
  column: i32,
  row: i32,
  limit: i32,
  values: usize,
  validity: usize,
): i32 {
  const isFloat = storage == Storage.Float;
  if (storage == Storage.Integer && (row = wholeRun(column, row, limit, values, validity)) == limit)
    return row;
  if (isFloat || storage == Storage.Integer)
    return numberRun(column, row, limit, isFloat && decimalMark == POINT, isFloat, values, validity);
  if (storage == Storage.Boolean) return booleanRun(column, row, limit, values, validity);
  if (storage == Storage.Date) return momentRun(column, row, limit, false, 0, values, validity);
  if (storage != Storage.Timestamp || detail) return row;
  return momentRun(column, row, limit, true, <i64>wholePowerOfTen(places), values, validity);
}

/**
 * Writes a column's text to `bytes`, and where each value ends to `offsets`, after a first 0. Unless `evidence` is 0, it
 * also does the work of `gatherEvidence`, while each run's text is still in the cache.
 */
export function copyColumn(
  column: i32,
  emptyIsNull: bool,
  offsets: usize,
  validity: usize,
  bytes: usize,
  evidence: usize,
): void {
  if (evidence != 0) startEvidence(evidence);
  const hasRuns = takesRuns(column);
  let length: u32 = 0;
  for (let first = 0, last = Tally.Empty; first < rowCount; first = limitOf(first)) {
    const limit = limitOf(first);
    if (hasRuns) length = copyRun(column, first, limit, emptyIsNull, offsets, validity, bytes, length);
    else
      for (let row = first; row < limit; row++)
        store<u32>(
          offsets + 4 * row,
          (length += copyCell(column, row, emptyIsNull, validity, bytes + length)),
          4,
        );
    if (evidence != 0) last = gatherRows(column, first, limit, last);
  }
}
