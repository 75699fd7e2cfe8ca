import { Data, DataType, type Field } from 'apache-arrow';
import { fieldsOf } from '@rowmill/columns';
import {
  bitmapFor,
  type CellFailures,
  hasTag,
  inSpellingOf,
  isNumeric,
  LoadedText,
  problemWithCell,
  type Remark,
  setBit,
} from '@rowmill/columns/internal';
import { ABSENT, buildBytes, gridOf } from '@rowmill/columns/text';
import { ReaderError } from '@rowmill/core';
import { withCommas } from '@rowmill/core/advanced';
import { compactJson } from './json-text.js';
import { Kind, ROOT, type Tape } from './tape.js';

/**
 * The cells in lists are capped, because items that each lack most of the keys take far more room as columns
 * than as text.
 */
const MOST_CELLS_IN_LISTS = 2 ** 26;

/** Decodes the values on a tape to columns. */
export class TapeColumns {
  #cellsInLists = 0;

  /** @param failures Gets the cells that could not be converted, and are null instead. */
  constructor(
    private readonly tape: Tape,
    private readonly failures?: CellFailures,
  ) {}

  /**
   * Decodes one column.
   *
   * @param keys The keys that lead from a record to the column's value.
   */
  column(field: Field<DataType>, keys: readonly string[]): Data {
    return this.#decode(field, nodeAt(this.tape, keys), this.tape.slotCount(ROOT));
  }

  #decode(field: Field<DataType>, node: number | undefined, length: number): Data {
    const { tape } = this;
    const { type } = field;
    const rows = tape.bySlot(tape.valuesOf(node, Kind.Plain, Kind.Object), length);
    if (DataType.isStruct(type)) {
      const members = tape.membersOf(node);
      return nested(
        type,
        rows,
        fieldsOf(type).map((child) => this.#decode(child, members.get(child.name), length)),
      );
    }
    if (DataType.isList(type)) return this.#decodeList(field, tape.itemsOf(node), rows);

    const isJson = hasTag(field, 'json');
    if (isJson || (DataType.isUtf8(type) && tape.valuesOf(node, Kind.List, Kind.Object).length > 0)) {
      return buildBytes(type, length, (slot, out) => {
        const value = rows[slot];
        if (value === ABSENT) return false;
        const [kind, text] = [tape.kindOf(value), tape.textOf(value)];
        if (kind === Kind.String) out.text(isJson ? JSON.stringify(text) : text);
        else out.text(isJson || kind !== Kind.Plain ? compactJson(text) : text);
        return true;
      });
    }
    const fail = (index: number, remark: Remark) =>
      this.failures?.add({ index, problem: problemWithCell(tape.textOf(rows[index]), field, remark) });
    if (!isNumeric(type) || tape.valuesOf(node, Kind.Plain, Kind.Plain).length === 0)
      return tape.loaded.select(rows).decode(0, field, fail);
    if (tape.valuesOf(node, Kind.String, Kind.String).length === 0)
      return tape.loaded.select(rows, { isPlain: true }).decode(0, field, fail);
    return this.#decodeMixed(field, rows, fail);
  }

  /**
   * Decodes a numeric column that has both JSON numbers and strings. Only the strings are in the file's own
   * spelling.
   */
  #decodeMixed(
    field: Field<DataType>,
    rows: Int32Array,
    fail: (index: number, remark: Remark) => void,
  ): Data {
    const { tape } = this;
    const texts = Array.from(rows, (value) => {
      if (value === ABSENT) return null;
      return tape.kindOf(value) === Kind.Plain ? inSpellingOf(field, tape.textOf(value)) : tape.textOf(value);
    });
    tape.unload();
    return new LoadedText(gridOf(texts), {}).decode(0, field, fail);
  }

  #decodeList(field: Field<DataType>, items: number | undefined, rows: Int32Array): Data {
    const { tape } = this;
    const count = tape.slotCount(items);
    this.#cellsInLists += count * cellsInSlot(fieldsOf(field.type)[0]);
    if (this.#cellsInLists > MOST_CELLS_IN_LISTS) {
      const message = `these lists come to more than ${withCommas(MOST_CELLS_IN_LISTS)} cells at once. Declare the column as string to keep its JSON.`;
      throw new ReaderError('LIMIT_EXCEEDED', message, { column: field.name });
    }
    const offsets = new Int32Array(rows.length + 1);
    for (const item of tape.valuesOf(items)) offsets[tape.listOf(item) + 1]++;
    for (let slot = 0; slot < rows.length; slot++) offsets[slot + 1] += offsets[slot];
    return nested(field.type, rows, [this.#decode(fieldsOf(field.type)[0], items, count)], offsets);
  }
}

/** Counts the cells that one value of a field takes, apart from the items of its lists. */
function cellsInSlot({ type }: Field<DataType>): number {
  return DataType.isStruct(type) ? fieldsOf(type).reduce((sum, child) => sum + cellsInSlot(child), 0) : 1;
}

export function nodeAt(tape: Tape, keys: readonly string[]): number | undefined {
  return keys.reduce<number | undefined>((node, key) => tape.membersOf(node).get(key), ROOT);
}

function nested(type: DataType, rows: Int32Array, children: Data[], offsets?: Int32Array): Data {
  const validity = bitmapFor(rows.length);
  for (let slot = 0; slot < rows.length; slot++) if (rows[slot] !== ABSENT) setBit(validity, slot);
  return new Data(type, 0, rows.length, -1, [offsets, undefined, validity] as never, children);
}
