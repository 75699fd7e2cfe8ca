import { type Data, DataType, type Field } from 'apache-arrow';
import { textsOf, toText } from '@rowmill/columns';
import { ColumnRange, isText, takeData } from '@rowmill/columns/internal';

const MOST_SAMPLES = 4096;
const BINS = 20;

/**
 * Profiles one column for the report. Its nulls and range come from every value, and its histogram from an evenly
 * spaced sample.
 */
export class ColumnProfile {
  readonly range: ColumnRange;
  readonly #measure?: (text: string) => number;
  #samples: (number | undefined)[] = [];
  #stride = 1;
  #rows = 0;

  constructor(readonly field: Field<DataType>) {
    this.range = new ColumnRange(field);
    this.#measure = measureOf(field.type);
  }

  get rows(): number {
    return this.#rows;
  }

  /** Whether the histogram is of the values' lengths, as it is for text. */
  get isOfLengths(): boolean {
    return isText(this.field.type);
  }

  add(data: Data): void {
    this.range.add(data);
    const before = this.#rows;
    this.#rows += data.length;
    if (!this.#measure) return;
    for (; this.#rows > MOST_SAMPLES * this.#stride; this.#stride *= 2)
      this.#samples = this.#samples.filter((_, at) => at % 2 === 0);
    const chosen: number[] = [];
    for (let row = this.#samples.length * this.#stride; row < this.#rows; row += this.#stride)
      chosen.push(row - before);
    for (const text of textsOf(toText(this.field, takeData(data, Uint32Array.from(chosen)))))
      this.#samples.push(text === null ? undefined : this.#measure(text));
  }

  /** Counts the sampled values in equal bins, from the least value to the greatest. */
  histogram(): number[] {
    const values = this.#samples.filter((value): value is number => Number.isFinite(value));
    const [least, span] = [Math.min(...values), Math.max(...values) - Math.min(...values)];
    const bins = new Array<number>(values.length > 0 ? BINS : 0).fill(0);
    for (const value of values) bins[Math.min(Math.floor((BINS * (value - least)) / span) || 0, BINS - 1)]++;
    return bins;
  }
}

function measureOf(type: DataType): ((text: string) => number) | undefined {
  if (isText(type)) return (text) => text.length;
  if (DataType.isBool(type)) return (text) => Number(text === 'true');
  if (DataType.isInt(type) || DataType.isFloat(type) || DataType.isDecimal(type)) return Number;
  if (DataType.isTime(type)) return (text) => Date.parse(`1970-01-01T${text}Z`);
  return DataType.isDate(type) || DataType.isTimestamp(type) ? Date.parse : undefined;
}
