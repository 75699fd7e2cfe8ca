import { LONGEST_VARINT, Output } from './output.js';
import { BINARY, FALSE, I32, I64, STOP, STRUCT, TRUE } from './wire-types.js';

/**
 * Encodes a Thrift struct field by field, at a small part of the cost of building a `ThriftStruct`. Nothing else may be
 * encoded until `end` is called, so make the values of nested structs and lists first.
 */
export class StructWriter {
  readonly #out: Output;
  #lastId = 0;

  /**
   * @param fields The most fields that will be added.
   * @param bytes The most bytes that will be passed to `binary`, `struct` and `value`, in all.
   */
  constructor(fields: number, bytes = 0) {
    this.#out = new Output(fields * (1 + 2 * LONGEST_VARINT) + bytes + 1);
  }

  i32(id: number, value: number): this {
    this.#field(id, I32).signed(value);
    return this;
  }

  i64(id: number, value: number): this {
    this.#field(id, I64).signed(value);
    return this;
  }

  boolean(id: number, value: boolean): this {
    this.#field(id, value ? TRUE : FALSE);
    return this;
  }

  binary(id: number, bytes: Uint8Array): this {
    this.#field(id, BINARY).varint(bytes.length).bytes(bytes);
    return this;
  }

  struct(id: number, encoded: Uint8Array): this {
    this.#field(id, STRUCT).bytes(encoded);
    return this;
  }

  /** Adds a value of any type that is encoded already. */
  value(id: number, value: { readonly type: number; readonly bytes: Uint8Array }): this {
    this.#field(id, value.type).bytes(value.bytes);
    return this;
  }

  end(): Uint8Array {
    return this.#out.byte(STOP).end();
  }

  #field(id: number, type: number): Output {
    const step = id - this.#lastId;
    this.#lastId = id;
    return step > 0 && step < 16 ? this.#out.byte((step << 4) | type) : this.#out.byte(type).signed(id);
  }
}
