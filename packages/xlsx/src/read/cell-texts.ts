import type { ByteWriter } from '@rowmill/columns/text';
import { damaged } from '../package/zip.js';
import { type Cell, DAY, numberCell } from './cell-values.js';
import type { Entries } from './entries.js';
import { isoCell } from './iso-cells.js';
import type { NumberFormat } from './number-formats.js';
import { ShortestNumbers } from './shortest-numbers.js';
import type { Workbook } from './workbook.js';

const GENERAL: NumberFormat = { shown: 'number' };
const UNCALCULATED: Cell = { kind: 'uncalculated', text: '#UNCALCULATED' };
const MOST_DAYS_KEPT = 2 ** 16;
const [POINT, ZERO, COLON, UPPER_T] = [0x2e, 0x30, 0x3a, 0x54];

/**
 * Writes the text of each cell's value, as `Cell` has it. Strings, numbers and ordinary dates go straight from
 * bytes to bytes, and must come out as `numberCell` would give them.
 */
export class CellTexts {
  /** The currency of the cell that was written last. */
  currency?: string;
  /** How many of the bytes that were written last are a code's digits, which follow its text. */
  digits = 0;
  /** The days that serial numbers have stood for so far. */
  readonly #days = new Map<number, Cell>();
  #shortest?: ShortestNumbers;

  constructor(
    private readonly workbook: Workbook,
    private readonly out: ByteWriter,
  ) {}

  /**
   * Writes a cell and returns its kind, or undefined if it holds nothing.
   *
   * @param awaitsValue Whether a 0 stands for a formula that is still to be calculated.
   */
  write(entries: Entries, index: number, awaitsValue: boolean): Cell['kind'] | undefined {
    this.currency = undefined;
    this.digits = 0;
    if (entries.isHalved(index)) return this.#cell({ kind: 'halved', text: entries.escaped(index) });
    const type = entries.type(index);
    if (type === 'inlineStr' || (type === 'str' && entries.hasValue(index))) {
      this.out.copy(entries.text, entries.start(index), entries.end(index));
      return 'text';
    }
    if (entries.start(index) === entries.end(index) && !entries.hasFormula(index)) return undefined;
    const value = entries.number(index);
    if (Number.isNaN(value) || (awaitsValue && value === 0)) return this.#other(entries, index, awaitsValue);
    if (type === 's') return this.#shared(value);
    if (type === 'b' && entries.isPlain(index)) {
      this.out.ascii(value === 1 ? 'true' : 'false');
      return 'boolean';
    }
    const { shown, padding, currency } = this.#formatOf(entries, index);
    if (type !== 'n' || padding) return this.#other(entries, index, awaitsValue);
    if (shown !== 'number') return this.#moment(value, shown) ?? this.#other(entries, index, awaitsValue);
    if (entries.isPlain(index)) this.out.copy(entries.text, entries.start(index), entries.end(index));
    else this.#shortestIn(entries).write(index, this.out);
    this.currency = currency;
    return 'number';
  }

  #formatOf(entries: Entries, index: number): NumberFormat {
    return this.workbook.formats[entries.style(index)] ?? GENERAL;
  }

  #shortestIn(entries: Entries): ShortestNumbers {
    if (this.#shortest?.entries !== entries)
      this.#shortest = new ShortestNumbers(
        entries,
        (index) => this.#formatOf(entries, index).shown === 'number',
      );
    return this.#shortest;
  }

  #shared(number: number): Cell['kind'] {
    if (!this.workbook.strings.copy(number, this.out)) throw damaged(this.workbook.zip.name);
    return this.workbook.strings.isHalved(number) ? 'halved' : 'text';
  }

  /** Writes a serial number that is a real date or a time of day. For any other it returns undefined. */
  #moment(serial: number, shown: NumberFormat['shown']): Cell['kind'] | undefined {
    const milliseconds = Math.round(serial * DAY);
    if (shown === 'duration' || milliseconds < 0) return undefined;
    const day = Math.floor(milliseconds / DAY);
    if (shown === 'time' && day === 0) {
      this.#clock(milliseconds);
      return 'time';
    }
    const date = this.#days.get(day) ?? this.#newDay(day);
    if (date.kind !== 'moment') return undefined;
    this.out.ascii(date.text);
    if (shown === 'date' && milliseconds === day * DAY) return 'moment';
    this.out.byte(UPPER_T);
    this.#clock(milliseconds - day * DAY);
    return 'moment';
  }

  #newDay(day: number): Cell {
    if (this.#days.size === MOST_DAYS_KEPT) this.#days.clear();
    const date = numberCell(String(day), { shown: 'date' }, this.workbook.dateSystem);
    this.#days.set(day, date);
    return date;
  }

  #clock(milliseconds: number): void {
    const { out } = this;
    const seconds = (milliseconds / 1000) | 0;
    this.#pair((seconds / 3600) | 0);
    out.byte(COLON);
    this.#pair(((seconds / 60) | 0) % 60);
    out.byte(COLON);
    this.#pair(seconds % 60);
    let fraction = milliseconds - 1000 * seconds;
    if (fraction > 0) out.byte(POINT);
    for (; fraction > 0; fraction = 10 * (fraction % 100)) out.byte(ZERO + ((fraction / 100) | 0));
  }

  #pair(value: number): void {
    this.out.byte(ZERO + ((value / 10) | 0));
    this.out.byte(ZERO + (value % 10));
  }

  /** Writes a cell of any other kind, by way of a string. */
  #other(entries: Entries, index: number, awaitsValue: boolean): Cell['kind'] | undefined {
    const [type, value] = [entries.type(index), entries.string(index).trim()];
    if (!value) return entries.hasFormula(index) ? this.#cell(UNCALCULATED) : undefined;
    if (type === 's') return this.#shared(Number(value));
    if (type === 'b') return this.#cell({ kind: 'boolean', text: String(value === '1' || value === 'true') });
    if (type === 'e') return this.#cell({ kind: 'error', text: value });
    const [format, { dateSystem }] = [this.#formatOf(entries, index), this.workbook];
    if (type === 'd') return this.#cell(isoCell(value, format.shown, dateSystem));
    return this.#cell(awaitsValue && value === '0' ? UNCALCULATED : numberCell(value, format, dateSystem));
  }

  #cell({ kind, text, digits = '', currency }: Cell): Cell['kind'] {
    this.out.text(text);
    this.out.ascii(digits);
    this.currency = currency;
    this.digits = digits.length;
    return kind;
  }
}
