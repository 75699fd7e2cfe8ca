import { type Data, DataType, type Field } from 'apache-arrow';
import {
  type CellFailure,
  type CellRules,
  type ColumnEvidence,
  conversionFailed,
  gatherEvidence,
  gridOf,
  LoadedText,
  noEvidence,
  type Sighting,
} from '@rowmill/columns';
import type { Cell } from './cell-values.js';
import type { SheetRow } from './sheet-rows.js';

/** What Excel shows of a number, and keeps of one that is typed. */
const EXCEL_DIGITS = 15;

type Placed = readonly [index: number, cell: Cell];

/** Some rows of a sheet, by column. */
export class BlockColumns {
  /** These cells are null instead. */
  readonly failures: CellFailure[] = [];
  readonly #columns = new Map<number, Placed[]>();

  constructor(
    private readonly rows: readonly SheetRow[],
    private readonly rules: CellRules,
  ) {
    for (const [index, { cells }] of rows.entries()) {
      for (const [column, cell] of cells) {
        if (!this.#columns.get(column)?.push([index, cell])) this.#columns.set(column, [[index, cell]]);
      }
    }
  }

  /** For each column that has cells. */
  *evidence(
    placeOf: (index: number, column: number) => Sighting['first'],
  ): Generator<[number, ColumnEvidence]> {
    for (const [column, cells] of this.#columns) {
      const ofKinds = (...kinds: Cell['kind'][]) => cells.filter(([, { kind }]) => kinds.includes(kind));
      const gather = (some: Placed[], isPlain: boolean) => {
        const grid = gridOf(some.map(([, { text }]) => text));
        return some.length === 0
          ? undefined
          : gatherEvidence(grid, { ...this.rules, isPlain }, (at) => placeOf(some[at][0], column))[0];
      };
      const evidence = {
        ...(gather(ofKinds('number', 'boolean', 'moment'), true) ?? noEvidence()),
        strings: gather(ofKinds('text'), false),
      };
      const times = ofKinds('time');
      if (times.length > 0)
        evidence.kinds.time = {
          count: times.length,
          first: placeOf(times[0][0], column),
          sample: times[0][1].text,
        };
      yield [column, evidence];
    }
  }

  decode(column: number, field: Field<DataType>, isDeclared: boolean): Data {
    const texts = new Array<string | null>(this.rows.length).fill(null);
    for (const [index, cell] of this.#columns.get(column) ?? []) {
      if (cell.kind !== 'uncalculated') texts[index] = isDeclared ? textFor(field.type, cell) : cell.text;
      else {
        const message =
          'this formula has no saved value. Open the workbook in a spreadsheet program, and save it.';
        this.failures.push({ index, problem: { code: 'CONVERSION_FAILED', column: field.name, message } });
      }
    }
    const fail = (index: number) =>
      this.failures.push({ index, problem: conversionFailed(texts[index] ?? '', field) });
    return new LoadedText(gridOf(texts), this.rules).decode(0, field, fail);
  }
}

function textFor(type: DataType, { kind, text }: Cell): string {
  if (kind === 'number' && DataType.isDecimal(type) && /[.e]/.test(text))
    return Number(text).toPrecision(EXCEL_DIGITS);
  return kind === 'moment' && DataType.isDate(type) ? text.replace(/T00:00:00$/, '') : text;
}
