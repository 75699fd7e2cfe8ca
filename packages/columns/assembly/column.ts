// This file processes a column, in runs of like cells where it can and cell by cell where it can't.
import { POINT } from './ascii';
import { copyCell, decimalMark, storeCell } from './decode';
import { noteCell, startEvidence, Tally } from './evidence';
import { findCell, nullValueCount, rowCount } from './grid';
import { wholePowerOfTen } from './digits';
import { booleanRun, copyRun, momentRun, numberRun, textRun } from './runs';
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
  const hasRuns = takesRuns(column);
  let last = Tally.Empty;
  for (let row = 0; row < rowCount; row++) {
    for (let limit = row; hasRuns && row == limit && row < rowCount;)
      row = runLike(last, column, row, (limit = limitOf(row)));
    if (row < rowCount && findCell(row, column)) last = noteCell(row);
  }
}

function runLike(last: Tally, column: i32, row: i32, limit: i32): i32 {
  if (last >= Tally.Number && last <= Tally.PointOrGroups)
    return numberRun(column, row, limit, true, false, 0, 0);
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
  if (isFloat || storage == Storage.Integer)
    return numberRun(column, row, limit, isFloat && decimalMark == POINT, isFloat, values, validity);
  if (storage == Storage.Boolean) return booleanRun(column, row, limit, values, validity);
  if (storage == Storage.Date) return momentRun(column, row, limit, false, 0, values, validity);
  if (storage != Storage.Timestamp || detail) return row;
  return momentRun(column, row, limit, true, <i64>wholePowerOfTen(places), values, validity);
}

/** Writes a column's text to `bytes`, and where each value ends to `offsets`, after a first 0. */
export function copyColumn(
  column: i32,
  emptyIsNull: bool,
  offsets: usize,
  validity: usize,
  bytes: usize,
): void {
  const hasRuns = takesRuns(column);
  let length: u32 = 0;
  for (let row = 0; row < rowCount; row = hasRuns ? limitOf(row) : row + 1) {
    if (hasRuns) length = copyRun(column, row, limitOf(row), emptyIsNull, offsets, validity, bytes, length);
    else
      store<u32>(
        offsets + 4 * row,
        (length += copyCell(column, row, emptyIsNull, validity, bytes + length)),
        4,
      );
  }
}
