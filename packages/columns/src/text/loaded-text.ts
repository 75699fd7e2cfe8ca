import { Data, DataType, DateUnit, type Field, Precision, type Schema } from 'apache-arrow';
import { packTable } from '../arrow/packing.js';
import { fieldsOf, tableOf } from '../arrow/tables.js';
import { nullsIn } from '../arrow/validity.js';
import { nameOfType } from '../arrow/type-names.js';
import { type ColumnEvidence, type Sighting, TALLIES } from '../infer/evidence.js';
import { amountsOf, type Remark, REMARK_SHIFT, REMARKS, withoutRemark } from './amounts.js';
import { spellingOf } from './spelling.js';
import { buildBytes, textsOf } from './text-columns.js';
import { cellText, type CellRules, type TextGrid } from './text-grid.js';
import { type Storage, STORAGES, textKernel } from './text-kernel.js';

/** How the kernel is to store a type. `bits` is the size of one value, or of one offset. */
interface Layout {
  readonly storage: Storage;
  readonly bits: number;
  readonly places?: number;
  readonly detail?: number;
}

export interface DecodedGrid {
  readonly columns: Data[];
  /** Pairs of a row and a column, one for each cell that could not be converted and is null instead, or that was
   * rounded. The column's top bits say which. */
  readonly failed: Uint32Array;
}

type Fail = (index: number, remark: Remark) => void;
/** Makes a decoded column's data, of what `take` gives for each of its buffers in the kernel. */
type HeldColumn = (take: (view: Uint8Array<ArrayBuffer>) => Uint8Array<ArrayBuffer>) => Data;
type PlaceOf = (index: number) => Sighting['first'];

/**
 * A witness collects each column's evidence while the column is decoded, which costs less than a separate
 * pass.
 */
export interface Witness {
  readonly placeOf: PlaceOf;
  take(evidence: ColumnEvidence): void;
}

const SAMPLE_BYTES = 256;
const FACTS = 10;
const EVIDENCE_WORDS = FACTS + 2 * TALLIES.length;
const ROUNDINGS = [undefined, 'half_up', 'half_even'];
const DATE_ORDERS = [undefined, 'dmy', 'mdy'];

/**
 * A grid that has been copied into the text kernel's memory, so that several columns can be examined or
 * decoded from one copy. It is valid only until this thread next reads or writes any text.
 */
export class LoadedText {
  #grid: TextGrid;
  readonly #rowsAt: number;

  constructor(
    grid: TextGrid,
    private readonly rules: CellRules,
  ) {
    textKernel.reset();
    textKernel.call.setText(textKernel.put(grid.bytes), textKernel.put(grid.spans));
    this.#rowsAt = textKernel.reserve(0);
    this.#grid = grid;
    this.select(grid.rows);
  }

  /** Selects other rows of the same text, without copying the text again. */
  select(rows: Int32Array, { isPlain = false, nullValues }: CellRules = this.rules): this {
    this.#grid = { ...this.#grid, rows };
    textKernel.reset(this.#rowsAt);
    const words = (nullValues ?? [])
      .map((word) => Buffer.from(word))
      .flatMap((word) => [word.length, textKernel.put(word)]);
    textKernel.call.setNullValues(textKernel.put(Uint32Array.from(words)), nullValues?.length ?? -1);
    textKernel.call.setRows(textKernel.put(rows), rows.length, isPlain);
    return this;
  }

  /** Examines every cell of a column. `placeOf` is asked for the place of the first cell of each kind. */
  evidence(column: number, placeOf: PlaceOf): ColumnEvidence {
    const address = textKernel.zeroed(4 * EVIDENCE_WORDS);
    textKernel.call.gatherEvidence(column, address);
    textKernel.reset(address);
    return this.#evidenceAt(address, column, placeOf);
  }

  #evidenceAt(address: number, column: number, placeOf: PlaceOf): ColumnEvidence {
    const facts = textKernel.words(address, EVIDENCE_WORDS);
    const kinds: ColumnEvidence['kinds'] = {};
    for (let index = nextCounted(facts, 0); index < TALLIES.length; index = nextCounted(facts, index + 1)) {
      const count = facts[FACTS + 2 * index];
      const row = facts[FACTS + 2 * index + 1];
      const sample = cellText(this.#grid, row, column, SAMPLE_BYTES) ?? '';
      kinds[TALLIES[index]] = { count, first: placeOf(row), sample };
    }
    return {
      kinds,
      fitInteger: facts[0] === 1,
      fitFloat: facts[1] === 1,
      wholeDigits: facts[2],
      scale: facts[3],
      needNanoseconds: facts[4] === 1,
      fitNanoseconds: facts[5] === 1,
      allWhole: facts[6] === 1,
      fewestPlaces: facts[7],
      paddedPlaces: facts[8],
      groupEndsInZero: facts[9] === 1,
    };
  }

  decodeAll(fields: readonly Field<DataType>[]): DecodedGrid {
    const failed: number[] = [];
    const columns = fields.map((field, column) => this.decode(column, field, addingTo(failed, column)));
    return { columns, failed: Uint32Array.from(failed) };
  }

  /** Decodes every column as `decodeAll` does, but straight from the kernel's memory to a packed table. */
  decodePacked(schema: Schema, witness?: Witness): { table: Uint8Array; failed: Uint32Array } {
    const failed: number[] = [];
    const held = fieldsOf(schema).map((field, column) =>
      this.#hold(column, field, addingTo(failed, column), witness),
    );
    const columns = held.map((dataOf) => dataOf((view) => view));
    const table = packTable(tableOf(schema, [{ length: this.#grid.rows.length, columns }]));
    return { table, failed: Uint32Array.from(failed) };
  }

  /**
   * Converts a column to a field's type, in that field's spelling. A value that can't be converted exactly is
   * null, and is passed to `fail`. So is one that was rounded, which keeps its new value.
   */
  decode(column: number, field: Field<DataType>, fail: Fail): Data {
    const start = textKernel.reserve(0);
    const data = this.#hold(column, field, fail)((view) => view.slice());
    textKernel.reset(start);
    return data;
  }

  /** Decodes a column and leaves it in the kernel, whose memory may move until the last column is done. */
  #hold(column: number, field: Field<DataType>, fail: Fail, witness?: Witness): HeldColumn {
    const { type } = field;
    const { storage, bits, places = 0, detail = 0 } = layoutOf(type, this.rules);
    const { rows, width, bytes } = this.#grid;
    const { length } = rows;
    const [isText, own] = [storage === 'text', column < width ? column : -1];
    const valueBytes = Math.ceil((bits * (isText ? length + 1 : length)) / 8);
    const validityBytes = Math.ceil(length / 8);
    const [values, validity] = [textKernel.zeroed(valueBytes), textKernel.zeroed(validityBytes)];
    const evidence = textKernel.zeroed(4 * EVIDENCE_WORDS);
    // This buffer takes a text column's bytes, or for any other type the rows that fail.
    const rest = textKernel.reserve(isText ? bytes.length : 4 * length);
    const { call } = textKernel;

    if (isText) call.copyColumn(own, detail === 1, values, validity, rest, witness ? evidence : 0);
    else {
      const { decimalMark, isSure, dateOrder } = spellingOf(field);
      call.setSpelling(decimalMark.charCodeAt(0), isSure, DATE_ORDERS.indexOf(dateOrder));
      const amounts = amountsOf(field);
      const currency = Buffer.from(amounts?.currency ?? '').reduceRight((all, byte) => (all << 8) | byte, 0);
      call.setAmounts(
        amounts !== undefined,
        currency,
        amounts?.isPercent === true,
        ROUNDINGS.indexOf(amounts?.round),
      );
      const failed = call.decodeColumn(
        own,
        STORAGES.indexOf(storage),
        places,
        detail,
        values,
        validity,
        rest,
        evidence,
        witness !== undefined,
      );
      for (const word of textKernel.words(rest, failed))
        fail(withoutRemark(word), REMARKS[word >> REMARK_SHIFT]);
    }
    witness?.take(this.#evidenceAt(evidence, column, witness.placeOf));

    const textBytes = isText ? textKernel.words(values, length + 1)[length] : 0;
    textKernel.reset(rest + textBytes);
    return (take) => {
      const { buffer, byteOffset } = take(textKernel.bytes(values, valueBytes));
      const Stored = (isText ? Int32Array : type.ArrayType) as typeof Int32Array;
      const stored = new Stored(buffer, byteOffset, valueBytes / Stored.BYTES_PER_ELEMENT);
      const nullBitmap = take(textKernel.bytes(validity, validityBytes));
      const buffers = isText ? [stored, take(textKernel.bytes(rest, textBytes))] : [undefined, stored];
      const data = new Data(type, 0, length, nullsIn(nullBitmap, length), [...buffers, nullBitmap] as never);
      return DataType.isBinary(type) ? fromBase64(data, (index) => fail(index, 'failed')) : data;
    };
  }
}

/** Finds the next kind that has been counted. It stands alone so that V8 optimises only this loop. */
function nextCounted(facts: Int32Array, index: number): number {
  while (index < TALLIES.length && facts[FACTS + 2 * index] === 0) index++;
  return index;
}

function addingTo(failed: number[], column: number): Fail {
  return (index, remark) => failed.push(index, column | (REMARKS.indexOf(remark) << REMARK_SHIFT));
}

function layoutOf(type: DataType, { emptyIsNull = false }: CellRules): Layout {
  if (DataType.isUtf8(type) || DataType.isBinary(type))
    return { storage: 'text', bits: 32, detail: Number(emptyIsNull) };
  if (DataType.isBool(type)) return { storage: 'boolean', bits: 1 };
  if (DataType.isInt(type) && type.bitWidth === 64 && type.isSigned) return { storage: 'integer', bits: 64 };
  if (DataType.isFloat(type) && type.precision === Precision.DOUBLE) return { storage: 'float', bits: 64 };
  if (DataType.isDecimal(type) && type.bitWidth === 128) {
    return { storage: 'decimal', bits: 128, places: type.scale, detail: type.precision };
  }
  if (DataType.isDate(type) && type.unit === DateUnit.DAY) return { storage: 'date', bits: 32 };
  if (DataType.isTime(type) && type.bitWidth === 64)
    return { storage: 'time', bits: 64, places: 3 * type.unit };
  if (DataType.isTimestamp(type)) {
    return { storage: 'timestamp', bits: 64, places: 3 * type.unit, detail: Number(Boolean(type.timezone)) };
  }
  throw new TypeError(`text can't be decoded as ${nameOfType(type)}`);
}

function fromBase64(spelled: Data, fail: (index: number) => void): Data {
  const texts = textsOf(spelled);
  return buildBytes(spelled.type, spelled.length, (index, out) => {
    const text = texts[index];
    if (text === null) return false;
    const value = Buffer.from(text, 'base64');
    // Node skips what isn't base64, so only a value that gives its text back was read whole.
    const isWhole = value.toString('base64') === text;
    if (isWhole) out.copy(value, 0, value.length);
    else fail(index);
    return isWhole;
  });
}
