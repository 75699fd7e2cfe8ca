import { CR, LF, LoadedText, validLines } from '@rowmill/columns/internal';
import { ABSENT, textAt } from '@rowmill/columns/text';
import type { Limits } from '@rowmill/core';
import { jsonKernel } from '../kernel.js';

/**
 * The kinds of entry on a tape. A `Plain` value is a boolean or a number, which may be `NaN` or an infinity.
 * The last three kinds are lines that give no record.
 */
export enum Kind {
  Plain,
  String,
  List,
  Object,
  Null,
  NoRecord,
  RepeatedKey,
  HalfPair,
}

const KINDS = 8;
const ENTRY_WORDS = 4;
const NODE_WORDS = 9;
const SCAN_FAULTS = [undefined, 'longRecord', 'deepRecord'] as const;
/** The hash's seed differs between processes, so that no file can be crafted to make its keys collide. */
const SEED = (Math.random() * 2 ** 32) | 0;

/** The node of the records themselves. */
export const ROOT = 0;

export type FaultKind = 'longRecord' | 'deepRecord' | 'badEncoding';

/**
 * A tape indexes the values in a chunk of JSON Lines by node. A node is a key of an object, or the items of a
 * list. A value is identified by the position of its span on the tape. A tape is valid only until this thread
 * makes the next one.
 */
export class Tape {
  readonly lineCount: number;
  /** How many values the records have at any depth, nulls included. */
  readonly valueCount: number;
  /** The fault that stopped the scan, on the line after the last one that was read. */
  readonly fault?: FaultKind;
  readonly #text: Uint8Array;
  readonly #entries: Int32Array;
  readonly #nodes: Int32Array;
  /** The values of each node and kind lie together, from `#starts[KINDS * node + kind]` on. */
  readonly #values: Int32Array;
  readonly #starts: Int32Array;
  /**
   * Each value's slot, which is its row in the node's Arrow column. The value of a key has the slot of its
   * object.
   */
  readonly #slots: Int32Array;
  readonly #slotCounts: Int32Array;
  readonly #members = new Map<number, Map<string, number>>();
  readonly #items = new Map<number, number>();
  #loaded?: LoadedText;

  constructor(chunk: Uint8Array, { recordBytes, nesting }: Pick<Limits, 'recordBytes' | 'nesting'>) {
    const { call } = jsonKernel;
    const valid = validLines(chunk);
    const { length } = valid;
    const bucketCount = 2 ** Math.ceil(Math.log2(1 + length / 64));
    jsonKernel.reset();
    const text = jsonKernel.reserve(2 * length);
    jsonKernel.bytes(text, length).set(valid);
    // These sizes are safe because each value takes at least two bytes and each key four, apart from those
    // that a bad line leaves open.
    const tape = jsonKernel.reserve(4 * ENTRY_WORDS * (Math.ceil(length / 2) + nesting + 2));
    const nodes = jsonKernel.reserve(4 * NODE_WORDS * (Math.ceil(length / 2) + nesting + 2));
    call.setNodes(nodes, jsonKernel.zeroed(4 * bucketCount), bucketCount, SEED);
    const count = call.scan(text, length, tape, Math.min(recordBytes, length), nesting);

    // A line past the limit was cut short, perhaps inside a character.
    const unread = chunk.length - length > recordBytes ? 'longRecord' : 'badEncoding';
    this.fault = SCAN_FAULTS[call.fault.value] ?? (valid === chunk ? undefined : unread);
    this.lineCount = call.lineCount.value;
    const nodeCount = call.nodeCount.value;
    const sizes = [KINDS * nodeCount + 2, count, count, nodeCount];
    const arrays = sizes.map((size) => jsonKernel.zeroed(4 * size));
    call.group(tape, count, ...arrays);
    [this.#starts, this.#values, this.#slots, this.#slotCounts] = arrays.map((array, at) =>
      jsonKernel.words(array, sizes[at]),
    );
    this.#text = jsonKernel.bytes(text, (call.extraEnd.value >>> 0) - text);
    this.#entries = jsonKernel.words(tape, ENTRY_WORDS * count);
    this.#nodes = jsonKernel.words(nodes, NODE_WORDS * nodeCount);
    this.valueCount = count - this.slotCount(ROOT);
    this.#link(text);
  }

  /**
   * Links each node to its parent. Nodes are ordered by their first values, since a bad line may have made a
   * node earlier, or made one with no value.
   */
  #link(text: number): void {
    const firsts = Array.from(this.#slotCounts, (_, node) => {
      let first = Infinity;
      for (let group = KINDS * node; group < KINDS * (node + 1); group++)
        if (this.#starts[group] < this.#starts[group + 1])
          first = Math.min(first, this.#values[this.#starts[group]]);
      return first;
    });
    const used = [...firsts.keys()].filter((node) => node !== ROOT && firsts[node] < Infinity);
    for (const node of used.sort((a, b) => firsts[a] - firsts[b])) {
      const [parent, key, length] = this.#nodes.subarray(NODE_WORDS * node);
      if (length < 0) this.#items.set(parent, node);
      else {
        const start = (key >>> 0) - text;
        this.#members.set(
          parent,
          (this.#members.get(parent) ?? new Map<string, number>()).set(
            textAt(this.#text, start, start + length),
            node,
          ),
        );
      }
    }
  }

  membersOf(node: number | undefined): ReadonlyMap<string, number> {
    return this.#members.get(node ?? ABSENT) ?? new Map();
  }

  itemsOf(node: number | undefined): number | undefined {
    return this.#items.get(node ?? ABSENT);
  }

  /**
   * Returns whether a node has a string that is empty or may be a number or a date. If not, its strings are
   * plain text and needn't be examined.
   */
  hasSpelledString(node: number): boolean {
    return this.#nodes[NODE_WORDS * (node + 1) - 1] !== 0;
  }

  /** Returns how many records there are or, for the items of a list, how many all its lists have. */
  slotCount(node: number | undefined): number {
    return node === undefined ? 0 : this.#slotCounts[node];
  }

  /**
   * Returns a node's values of the kinds from `first` to `last`. Values of one kind are in the order of the
   * text.
   */
  valuesOf(node: number | undefined, first = Kind.Plain, last = Kind.HalfPair): Int32Array {
    if (node === undefined) return new Int32Array(0);
    return this.#values.subarray(this.#starts[KINDS * node + first], this.#starts[KINDS * node + last + 1]);
  }

  /** Puts values in their slots, and leaves the rest absent. */
  bySlot(values: Int32Array, length: number): Int32Array {
    // Most keys have a value of one kind in every record.
    if (values.length === length && length > 0 && this.kindOf(values[0]) === this.kindOf(values[length - 1]))
      return values;
    const rows = new Int32Array(length).fill(ABSENT);
    const slots = this.#slots;
    for (let at = 0; at < values.length; at++) rows[slots[values[at] >> 2]] = values[at];
    return rows;
  }

  kindOf(value: number): Kind {
    return this.#entries[value - 2] % KINDS;
  }

  /** Returns the slot of the list that holds an item. */
  listOf(value: number): number {
    return this.#slots[this.#entries[value - 1]];
  }

  /** Returns the index of the record that holds a value, and its line from 0. */
  placeOf(value: number): { index: number; line: number } {
    while (this.#entries[value - 2] >= KINDS) value = ENTRY_WORDS * this.#entries[value - 1] + 2;
    return { index: this.#slots[value >> 2], line: this.#entries[value - 1] };
  }

  /** Each record's line, from 0. */
  lines(): Int32Array {
    return this.bySlot(this.valuesOf(ROOT), this.slotCount(ROOT)).map((value) => this.#entries[value - 1]);
  }

  /** Where each record's line starts in the chunk. */
  recordStarts(): Int32Array {
    return this.bySlot(this.valuesOf(ROOT), this.slotCount(ROOT)).map((value) => this.#lineStart(value));
  }

  /** Returns a string's value, or the JSON of any other value, cut to `most` bytes. */
  textOf(value: number, most = Infinity): string {
    return textAt(
      this.#text,
      this.#entries[value],
      Math.min(this.#entries[value + 1], this.#entries[value] + most),
    );
  }

  /** The bytes of a line that gave no record, with its indentation. */
  lineOf(value: number): Uint8Array {
    return this.#text.subarray(this.#lineStart(value), this.#entries[value + 1]);
  }

  #lineStart(value: number): number {
    let start = this.#entries[value];
    while (start > 0 && this.#text[start - 1] !== LF && this.#text[start - 1] !== CR) start--;
    return start;
  }

  /** The tape's text in the text kernel. It is loaded on first use, and occupies the kernel from then on. */
  get loaded(): LoadedText {
    return (this.#loaded ??= new LoadedText(
      { bytes: this.#text, spans: this.#entries, rows: new Int32Array(0), width: 1 },
      {},
    ));
  }

  /** Makes `loaded` load the text again. Call this whenever anything else uses the text kernel. */
  unload(): void {
    this.#loaded = undefined;
  }
}
