// The scanner turns the XML of a sheet, or of the shared strings, into entries, and checks that it is well formed.
//
// It gets the XML in pieces, and stops before a cell or a tag that its piece doesn't finish. The caller gives that
// rest again with the next piece. Only the open elements are carried over, in a state that the caller keeps, so
// several parts can be scanned in turn. ../test/plain-rows.ts is the reference implementation.
import {
  addRowEntry,
  endCell,
  entry,
  ENTRY_BYTES,
  HAS_FORMULA,
  HAS_VALUE,
  INLINE,
  noteFormula,
  readAttributes,
  ROW_END,
  ROW_START,
  startCell,
  startEntries,
} from './scan-entries';
import {
  byteAt,
  DAMAGED,
  find,
  fullName,
  GREATER,
  idAt,
  idOf,
  isSpace,
  LESS,
  localName,
  readName,
  setXmlEnd,
  skipPast,
  skipSpaces,
  skipTag,
  SLASH,
  startsName,
  unexpected,
  UNFINISHED,
} from './scan-markup';
import { copyText, copyVerbatim, startText, textEnd } from './scan-text';

const BANG: u32 = 0x21;
const HYPHEN: u32 = 0x2d;
const QUESTION: u32 = 0x3f;
const BRACKET: u32 = 0x5d;
/** The deepest nesting that is accepted. The format needs only about ten levels. */
const DEEPEST = 64;

const CDATA = idOf('[CDATA[');
const SHEET_DATA = idOf('sheetData');
const ROW = idOf('row');
const CELL = idOf('c');
const VALUE = idOf('v');
const FORMULA = idOf('f');
const STRING = idOf('si');
const INLINE_STRING = idOf('is');
const TEXT = idOf('t');
const GUIDE = idOf('rPh');

/** The state is `depth`, `isInData`, and then the names of the open elements. */
export const scanStateBytes = 8 + 8 * DEEPEST;
let state: usize = 0;
let depth = 0;
let isInData = false;
let isSheet = false;

/** The depth at which the open cell or shared string started, or -1. The rest describe that cell. */
let cellDepth = -1;
let cellText: usize = 0;
let kind = 0;
let flags = 0;
let isInValue = false;
let isInText = false;
/** Whether the scanner is in a phonetic guide, whose text is left out. */
let isInGuide = false;
/** Whether an inline string has text in `t`, which then counts instead of any in `v`. */
let hasOwnText = false;

/** How many entries the last scan made, and how many bytes of text it wrote. */
export let entryCount = 0;
export let textLength = 0;

/**
 * Scans XML until it ends or `most` entries are made, and returns how many of its bytes are done with, or -1 if
 * it is damaged. `text` must have room for as many bytes as the XML has, and `entries` for one more than `most`.
 */
export function scan(
  stateAt: usize,
  ofSheet: bool,
  xml: usize,
  length: usize,
  text: usize,
  entries: usize,
  most: usize,
): i32 {
  state = stateAt;
  depth = load<i32>(state);
  isInData = load<bool>(state, 4);
  isSheet = ofSheet;
  cellDepth = -1;
  isInValue = isInText = false;
  setXmlEnd(xml + length);
  startEntries(xml, text, entries);

  const full = entries + most * ENTRY_BYTES;
  let done = xml;
  let at = xml;
  while (at > DAMAGED && entry < full) {
    if (byteAt(at) != LESS) at = keepsText() ? copyText(at) : find(at, LESS);
    if (at == UNFINISHED) break;
    const next = byteAt(at + 1);
    at = next == SLASH ? endTag(at + 2) : startsName(next) ? startTag(at + 1) : otherMarkup(at);
    if (at > DAMAGED && cellDepth < 0) done = at;
  }
  store<i32>(state, cellDepth < 0 ? depth : cellDepth);
  store<bool>(state, isInData, 4);
  entryCount = <i32>((entry - entries) / ENTRY_BYTES);
  textLength = <i32>(textEnd - text);
  return at == DAMAGED ? -1 : <i32>(done - xml);
}

/** Returns whether the text that comes next belongs to the cell's, and makes ready for it. */
function keepsText(): bool {
  if (isInValue) return !hasOwnText;
  if (isInText && !hasOwnText) {
    hasOwnText = true;
    startText(cellText);
  }
  return isInText;
}

function startTag(start: usize): usize {
  let at = readName(start);
  const name = localName;
  const after = byteAt(at);
  if (after != GREATER && !isSpace(after)) {
    if (after != SLASH) return unexpected(at);
    if (byteAt(at + 1) != GREATER) return unexpected(at + 1);
  }
  if (isInData && (name == CELL || name == ROW || name == FORMULA)) at = readAttributes(at);
  else at = after == GREATER ? at + 1 : skipTag(at);
  if (at <= DAMAGED) return at;
  if (depth == DEEPEST || !open(name)) return DAMAGED;
  if (byteAt(at - 2) == SLASH) close(name);
  else store<u64>(state + 8 * ++depth, fullName);
  return at;
}

function endTag(start: usize): usize {
  if (!startsName(byteAt(start))) return unexpected(start);
  const at = skipSpaces(readName(start));
  if (byteAt(at) != GREATER) return unexpected(at);
  if (depth == 0 || load<u64>(state + 8 * depth) != fullName) return DAMAGED;
  depth--;
  close(localName);
  return at + 1;
}

/** Reads CDATA, or skips a comment, a processing instruction or a declaration. */
function otherMarkup(at: usize): usize {
  if (byteAt(at + 1) == QUESTION) return skipPast(at, QUESTION, 1);
  if (byteAt(at + 1) != BANG) return unexpected(at + 1);
  if (byteAt(at + 2) == HYPHEN && byteAt(at + 3) == HYPHEN) return skipPast(at, HYPHEN, 2);
  if (idAt(at + 2, at + 9) != CDATA) return skipTag(at);
  const end = skipPast(at, BRACKET, 2);
  if (end > at + 12 && keepsText()) copyVerbatim(at + 9, end - 3);
  return end;
}

/** Returns false for an element that may not stand where it does. */
function open(name: u64): bool {
  if (isSheet ? isInData && name == CELL : name == STRING) {
    if (cellDepth >= 0) return false;
    cellDepth = depth;
    cellText = textEnd;
    startText(cellText);
    kind = isSheet ? startCell() : INLINE;
    flags = 0;
    isInGuide = hasOwnText = false;
  } else if (cellDepth < 0) {
    if (name == SHEET_DATA) isInData = isSheet;
    else if (name == ROW && isInData) addRowEntry(ROW_START);
  } else if (name == VALUE && isSheet && depth == cellDepth + 1) {
    if (!hasOwnText) startText(cellText);
    flags |= HAS_VALUE;
    isInValue = true;
  } else if (name == FORMULA && isSheet) {
    flags |= HAS_FORMULA;
    noteFormula();
  } else {
    if (name == GUIDE) isInGuide = true;
    // A cell that has no other value has this one, whatever type it claims.
    if (name == INLINE_STRING && textEnd == cellText) kind = INLINE;
    isInText = name == TEXT && kind == INLINE && !isInGuide;
  }
  return true;
}

function close(name: u64): void {
  isInText = false;
  if (cellDepth < 0) {
    if (name == SHEET_DATA) isInData = false;
    else if (name == ROW && isInData) addRowEntry(ROW_END);
  } else if (depth == cellDepth) {
    cellDepth = -1;
    endCell(kind, flags, cellText);
  } else if (name == VALUE) isInValue = false;
  else if (name == GUIDE) isInGuide = false;
}
