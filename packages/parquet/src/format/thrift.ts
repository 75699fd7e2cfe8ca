// Thrift's compact protocol, in which Parquet keeps its footer and page headers.
//
// A struct is held as its fields' own bytes, and a field is only decoded when it is asked for. What is
// written back therefore keeps each field that nobody here knows, with its exact wire type.

import { malformed } from './malformed.js';
import { LONGEST_VARINT, Output } from './output.js';
import { StructWriter } from './struct-writer.js';
import {
  BINARY,
  BYTE,
  DOUBLE,
  FALSE,
  I16,
  I32,
  I64,
  LIST,
  MAP,
  SET,
  STOP,
  STRUCT,
  TRUE,
  UUID,
} from './wire-types.js';

const DEEPEST = 32;

export interface ThriftValue {
  readonly type: number;
  readonly bytes: Uint8Array;
}

class Cursor {
  constructor(
    readonly bytes: Uint8Array,
    public at = 0,
  ) {}

  advance(count: number): void {
    this.at += count;
    if (this.at > this.bytes.length) throw malformed('its metadata is cut short');
  }

  byte(): number {
    this.advance(1);
    return this.bytes[this.at - 1];
  }

  /**
   * Reads a variable-length integer. Past 2^53 the result is inexact, but so large a size or offset fails
   * every check anyway.
   */
  varint(): number {
    for (let value = 0, scale = 1, length = 0; length < LONGEST_VARINT; length++, scale *= 0x80) {
      const byte = this.byte();
      value += (byte & 0x7f) * scale;
      if (byte < 0x80) return value;
    }
    throw malformed('its metadata has an endless number');
  }

  signed(): number {
    const value = this.varint();
    return value % 2 === 0 ? value / 2 : -(value + 1) / 2;
  }

  listHeader(): { type: number; size: number } {
    const byte = this.byte();
    return { type: byte & 0x0f, size: byte >> 4 === 15 ? this.varint() : byte >> 4 };
  }

  /** Calls `each` at the start of every field's value. `each` must move the cursor past that value. */
  fields(each: (id: number, type: number) => void): void {
    for (let id = 0, byte; (byte = this.byte()) !== STOP;) {
      id = byte >> 4 === 0 ? this.signed() : id + (byte >> 4);
      each(id, byte & 0x0f);
    }
  }

  skip(type: number, depth = 0): void {
    if (depth > DEEPEST) throw malformed('its metadata is nested without end');
    if (type === TRUE || type === FALSE) return;
    if (type === BYTE || type === DOUBLE || type === UUID)
      this.advance(type === BYTE ? 1 : type === UUID ? 16 : 8);
    else if (type === I16 || type === I32 || type === I64) this.varint();
    else if (type === BINARY) this.advance(this.varint());
    else if (type === STRUCT) this.fields((_, field) => this.skip(field, depth + 1));
    else if (type === LIST || type === SET) {
      for (let { type: item, size } = this.listHeader(); size > 0; size--) this.#skipItem(item, depth);
    } else if (type === MAP) {
      const size = this.varint();
      const types = size > 0 ? this.byte() : 0;
      for (let left = 2 * size; left > 0; left--)
        this.#skipItem(left % 2 === 0 ? types >> 4 : types & 0x0f, depth);
    } else throw malformed('its metadata has an unknown kind of value');
  }

  /** In a list even a boolean takes a byte. Every item therefore advances the cursor, and a false size soon runs out of bytes. */
  #skipItem(type: number, depth: number): void {
    this.skip(type === TRUE || type === FALSE ? BYTE : type, depth + 1);
  }
}

export class ThriftStruct {
  constructor(private readonly fields: ReadonlyMap<number, ThriftValue> = new Map()) {}

  static of(fields: Record<number, ThriftValue | undefined>): ThriftStruct {
    return new ThriftStruct(changed(new Map(), fields));
  }

  static read(bytes: Uint8Array, start = 0): { struct: ThriftStruct; end: number } {
    const cursor = new Cursor(bytes, start);
    const fields = new Map<number, ThriftValue>();
    cursor.fields((id, type) => {
      const from = cursor.at;
      cursor.skip(type);
      fields.set(id, { type, bytes: bytes.subarray(from, cursor.at) });
    });
    return { struct: new ThriftStruct(fields), end: cursor.at };
  }

  has(id: number): boolean {
    return this.fields.has(id);
  }

  isTrue(id: number): boolean {
    return this.fields.get(id)?.type === TRUE;
  }

  integer(id: number): number | undefined {
    return this.#open(id, [I16, I32, I64])?.signed();
  }

  /** Returns an integer field that must be present and can't be negative. */
  count(id: number): number {
    const value = this.integer(id) ?? -1;
    if (value < 0) throw malformed('its metadata lacks a size or has a negative one');
    return value;
  }

  string(id: number): string | undefined {
    const cursor = this.#open(id, [BINARY]);
    cursor?.varint();
    return cursor && Buffer.from(cursor.bytes.subarray(cursor.at)).toString();
  }

  struct(id: number): ThriftStruct | undefined {
    const cursor = this.#open(id, [STRUCT]);
    return cursor && ThriftStruct.read(cursor.bytes).struct;
  }

  structs(id: number): ThriftStruct[] {
    const cursor = this.#open(id, [LIST]);
    if (!cursor) return [];
    const { type, size } = cursor.listHeader();
    if (size > 0 && type !== STRUCT) throw malformed('its metadata has a list of the wrong kind');
    return Array.from({ length: size }, () => {
      const { struct, end } = ThriftStruct.read(cursor.bytes, cursor.at);
      cursor.at = end;
      return struct;
    });
  }

  /** A copy with these fields set or, where the value is undefined, removed. */
  with(changes: Record<number, ThriftValue | undefined>): ThriftStruct {
    return new ThriftStruct(changed(new Map(this.fields), changes));
  }

  toBytes(): Uint8Array {
    // It is written without destructuring or iterators, which V8 takes longer to optimise than a run lasts.
    const ids: number[] = [];
    let most = 0;
    let isSorted = true;
    this.fields.forEach((value, id) => {
      isSorted &&= ids.length === 0 || ids[ids.length - 1] < id;
      ids.push(id);
      most += value.bytes.length;
    });
    if (!isSorted) ids.sort((a, b) => a - b);
    const out = new StructWriter(ids.length, most);
    for (let index = 0; index < ids.length; index++)
      out.value(ids[index], this.fields.get(ids[index]) as ThriftValue);
    return out.end();
  }

  #open(id: number, types: number[]): Cursor | undefined {
    const field = this.fields.get(id);
    if (field && !types.includes(field.type)) throw malformed('its metadata has a value of the wrong kind');
    return field && new Cursor(field.bytes);
  }
}

/** Encodes a variable-length integer. */
export function varint(value: number): number[] {
  return Array.from(new Output(LONGEST_VARINT).varint(value).end());
}

function changed(fields: Map<number, ThriftValue>, changes: Record<number, ThriftValue | undefined>) {
  for (const key of Object.keys(changes)) {
    const id = Number(key);
    const value = changes[id];
    if (value) fields.set(id, value);
    else fields.delete(id);
  }
  return fields;
}

const NOTHING = new Uint8Array(0);
const integer = (value: number) => new Output(LONGEST_VARINT).signed(value).end();

export const thrift = {
  i32: (value: number): ThriftValue => ({ type: I32, bytes: integer(value) }),
  i64: (value: number): ThriftValue => ({ type: I64, bytes: integer(value) }),
  struct: (value: ThriftStruct): ThriftValue => ({ type: STRUCT, bytes: value.toBytes() }),
  boolean: (value: boolean): ThriftValue => ({ type: value ? TRUE : FALSE, bytes: NOTHING }),
  binary(value: string | Uint8Array): ThriftValue {
    const bytes = typeof value === 'string' ? Buffer.from(value) : value;
    const out = new Output(LONGEST_VARINT + bytes.length);
    return { type: BINARY, bytes: out.varint(bytes.length).bytes(bytes).end() };
  },
  /** Builds a list of values, which must be of one type and not booleans. */
  list(values: readonly ThriftValue[]): ThriftValue {
    const type = values.at(0)?.type ?? STRUCT;
    const out = new Output(values.reduce((sum, { bytes }) => sum + bytes.length, 1 + LONGEST_VARINT));
    if (values.length < 15) out.byte((values.length << 4) | type);
    else out.byte(0xf0 | type).varint(values.length);
    for (const { bytes } of values) out.bytes(bytes);
    return { type: LIST, bytes: out.end() };
  },
  /** Builds a list of structs that are encoded already. */
  encodedStructs: (values: readonly Uint8Array[]): ThriftValue =>
    thrift.list(values.map((bytes) => ({ type: STRUCT, bytes }))),
  structs: (values: readonly ThriftStruct[]): ThriftValue => thrift.list(values.map(thrift.struct)),
};
