import { ABSENT } from '@rowmill/columns';
import type { Limits } from '@rowmill/core';
import { CR, LF } from '../dialect.js';

/** Why a chunk could not be split beyond its last record. */
export type FaultKind = 'openQuote' | 'textAfterQuote' | 'badEncoding' | 'longRecord' | 'wideRecord';

export interface SplitLimits extends Pick<Limits, 'recordBytes' | 'columns'> {
  /** Splitting pauses after this many records. */
  readonly records: number;
}

/**
 * The whole records at the start of a chunk. Offsets and lines count from the chunk's start, from 0.
 * Each per-record array has one entry more, for what follows the last record.
 */
export class Records {
  /** What `spans` point into. */
  text: Uint8Array = new Uint8Array(0);
  /** The start and end of each field, record after record. */
  spans = new Int32Array(1024);
  count = 0;
  firstSpan = new Int32Array(256);
  offset = new Int32Array(256);
  line = new Int32Array(256);
  quotedFields = 0;
  trimmedFields = 0;
  /** An `openQuote` is only a fault if no later chunk closes it. */
  fault?: { kind: FaultKind; line: number };

  /** Keeps the arrays, so that a thread allocates them once. */
  reset(text: Uint8Array): void {
    this.text = text;
    this.count = this.quotedFields = this.trimmedFields = 0;
    this.fault = undefined;
  }

  /** Makes room for spans up to this index. */
  reserveSpans(end: number): Int32Array {
    if (end > this.spans.length) this.spans = grown(this.spans, end);
    return this.spans;
  }

  /** Ends a record, or else sets `fault` and returns false. The arguments say where the next one starts. */
  endRecord(span: number, offset: number, line: number, limits: SplitLimits): boolean {
    const { count } = this;
    if (offset - this.offset[count] > limits.recordBytes + 2) return this.refuse('longRecord');
    if (span - this.firstSpan[count] > 2 * limits.columns) return this.refuse('wideRecord');
    if (count + 1 === this.line.length) {
      [this.firstSpan, this.offset, this.line] = [this.firstSpan, this.offset, this.line].map((each) =>
        grown(each, 0),
      );
    }
    this.firstSpan[count + 1] = span;
    this.offset[count + 1] = offset;
    this.line[count + 1] = line;
    this.count = count + 1;
    return true;
  }

  refuse(kind: FaultKind, line = this.line[this.count]): false {
    this.fault = { kind, line };
    return false;
  }

  width(record: number): number {
    return (this.firstSpan[record + 1] - this.firstSpan[record]) >> 1;
  }

  /** An empty line, or one of bare separators. */
  isBlank(record: number): boolean {
    const { spans, firstSpan } = this;
    for (let at = firstSpan[record]; at < firstSpan[record + 1]; at += 2)
      if (spans[at + 1] !== ABSENT) return false;
    return true;
  }
}

/** How far a task got with its chunk, which it hands back. */
export interface Consumed {
  readonly bytes: Uint8Array;
  readonly length: number;
  readonly lines: number;
  readonly fault?: Records['fault'];
}

export function consumedBy({ count, offset, line, fault }: Records, bytes: Uint8Array): Consumed {
  return { bytes, length: offset[count], lines: line[count], fault };
}

function grown(array: Int32Array, least: number): Int32Array<ArrayBuffer> {
  const larger = new Int32Array(Math.max(2 * array.length, least));
  larger.set(array);
  return larger;
}

/** How many lines end in a range. LF, CRLF and CR each end one. */
export function countLines(bytes: Uint8Array, start: number, end: number): number {
  let lines = 0;
  for (let at = start; at < end; at++)
    if (bytes[at] === LF || (bytes[at] === CR && bytes[at + 1] !== LF)) lines++;
  return lines;
}

/** Where the next line starts, or the length if no line ends at or after `from`. */
export function nextLineStart(bytes: Uint8Array, from: number): number {
  let at = from;
  while (at < bytes.length && bytes[at] !== LF && bytes[at] !== CR) at++;
  return Math.min(bytes[at] === CR && bytes[at + 1] === LF ? at + 2 : at + 1, bytes.length);
}
