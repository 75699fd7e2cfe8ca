// These exports are for Rowmill's own packages only. They may change in any release.
export { byteLengthOf, bytesPerRow } from './arrow/byte-length.js';
export { byteValuesOf, isBinary, isText, offsetsOf } from './arrow/byte-values.js';
export {
  addedFrom,
  declaredKey,
  isBookkeeping,
  withAddedFrom,
  type FieldTag,
  hasTag,
  taggedKey,
  withKeyPart,
  sourceColumnOf,
  withTag,
  withoutTableTags,
  withoutTag,
  withSourceColumn,
} from './arrow/field-tags.js';
export { shortestSingle } from './arrow/floats.js';
export { intervalsOf } from './arrow/intervals.js';
export { joinBytes, packSchema, toIpc, unpackSchema } from './arrow/ipc.js';
export { packTable, schemaBytes, schemaIn, unpackTable } from './arrow/packing.js';
export { changeLeaves, type LeafChange, leavesOf } from './arrow/leaves.js';
export { looseName, matchName, nearestName, repeatedName } from './arrow/names.js';
export { adoptBatch } from './arrow/tables.js';
export { isNumeric, isTypeName, TYPE_ADVICE, MAX_DECIMAL_DIGITS } from './arrow/type-names.js';
export {
  alignedBits,
  bitAt,
  bitmapFor,
  nullBitmapOf,
  nullCountOf,
  setBit,
  nullsIn,
  validityOf,
} from './arrow/validity.js';
export { integersOf } from './arrow/wide-integers.js';
export { type Cells, evidenceOf, extentOf, type Family, familyOf, isWord } from './infer/cell-family.js';
export { joinHeaderRows, nameColumns } from './infer/column-names.js';
export {
  addEvidence,
  type ColumnEvidence,
  MOST_NESTED_KEYS,
  noEvidence,
  partsOf,
  type Sighting,
} from './infer/evidence.js';
export { findHeader, headersOf, TOP_ROWS } from './infer/find-header.js';
export { doubtAboutHeader, doubtAboutLastRow } from './infer/header-doubts.js';
export { hasValues } from './infer/infer-field.js';
export type { TableEvidence } from './infer/merge-columns.js';
export {
  breaksAmong,
  isDistinctHeader,
  isSameHeader,
  namesIn,
  REPEATED_HEADER,
  ROWS_AFTER_GAP,
  sharedNames,
  tableBelow,
  type TopRow,
  twoTables,
} from './infer/other-tables.js';
export type { ReadAgain } from './infer/respelled.js';
export { settleColumns, tableWidthOf } from './infer/settle-columns.js';
export { isTooSparse, MOST_CELLS_IN_BATCH, refuseSparse } from './infer/sparse-columns.js';
export { type SinglePass, TwoPassReader, wrongSpeculation } from './infer/two-pass-reader.js';
export { ColumnRange } from './kernels/column-range.js';
export { comparableKeys, comparableTexts, keyFamilyOf } from './kernels/comparable-keys.js';
export { compare, type Literal, type Operator, OPERATORS } from './kernels/compare.js';
export { endOf, indicesWhere, range } from './kernels/indices.js';
export { joinChunks, joinedChunk } from './kernels/join-chunks.js';
export { KeyIndex } from './kernels/key-index.js';
export { type Keys, keysOf } from './kernels/keys.js';
export { NotedKeys } from './kernels/noted-keys.js';
export { nullRows, wholeRows } from './kernels/pieces.js';
export { sliceChunk } from './kernels/rows.js';
export { compact, takeData } from './kernels/take.js';
export { type WasmGlobal, WasmKernel } from './kernels/wasm-kernel.js';
export { validLines } from './lines/cut-lines.js';
export { countLines, CR, lastLineEnd, LF, nextLineStart } from './lines/line-breaks.js';
export { badEncoding, blocksOf, type Utf8File } from './lines/utf8-file.js';
export { schemaOfRecords } from './records/from-records.js';
export { type JsonForm, jsonOf } from './records/json-of.js';
export { ownSpelling } from './text/own-spelling.js';
export {
  inSpellingOf,
  type Spelling,
  spellingIn,
  spellingOf,
  spellingText,
  withSpelling,
} from './text/spelling.js';
export { inTimeZone, isTimeZone } from './text/time-zone.js';
export { LoadedText } from './text/loaded-text.js';
export { GroupEncoder } from './threads/group-encoder.js';
export { inOrder, TaskQueue, tasksAhead } from './threads/in-order.js';
export { release } from './threads/release.js';
export { amountsOf, type Remark, withAmounts, withoutRemark } from './text/amounts.js';
export { firstCurrencyIn, problemWithCell } from './text/decode.js';
export { wordsForDoubt, wordsForType } from './text/screen-words.js';
export {
  columnKey,
  type ColumnNote,
  hasProblemsColumn,
  noteIn,
  noteText,
  PROBLEMS_COLUMN,
  type RowNote,
} from './mended/row-note.js';
export { problemWithStandIn, standInFor } from './mended/unreadable.js';
export { CellFailures, type PackedFailures } from './records/cell-failures.js';
export { ProblemList, withRoom } from './records/problem-list.js';
export { declaredIn, readingOf } from './records/reading-of.js';
