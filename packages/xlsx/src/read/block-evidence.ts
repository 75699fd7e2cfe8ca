import { type ColumnEvidence, LoadedText, noEvidence, type Sighting } from '@rowmill/columns/internal';
import type { ReaderSettings } from '../options.js';
import type { ColumnCells } from './block-columns.js';
import { BlockText } from './block-text.js';
import type { ColumnRemarks } from './cell-remarks.js';
import type { SheetBlock } from './sheet-block.js';

/** Returns the type evidence and the remarks of each of these columns of a block. */
export function blockEvidence(
  block: SheetBlock,
  columns: ReadonlyMap<number, ColumnCells>,
  { nullValues, trim }: Pick<ReaderSettings, 'nullValues' | 'trim'>,
  placeOf: (index: number, column: number) => Sighting['first'],
): [number, ColumnEvidence, ColumnRemarks][] {
  const trimmed = new BlockText(block.data);
  const groups = Array.from(columns, ([column, own]) => ({
    column,
    own,
    ...sorted(block, own, trim === false ? undefined : trimmed),
  }));
  const text = new LoadedText(trimmed.grid(), {});

  return groups.map(({ column, own, plain, strings, times, codes, errors, spaced, currencies }) => {
    const place = (cell: number) => placeOf(own.rows[own.cells.indexOf(cell)], column);
    const gather = (cells: Int32Array, isPlain: boolean) =>
      cells.length === 0
        ? undefined
        : text.select(cells, { nullValues, isPlain }).evidence(0, (at) => place(cells[at]));
    const sighting = (all: number[]) => {
      const some = nullValues ? all.filter((cell) => !nullValues.includes(block.text(cell))) : all;
      return some.length === 0
        ? undefined
        : { count: some.length, first: place(some[0]), sample: block.text(some[0]) };
    };
    const evidence = { ...(gather(plain, true) ?? noEvidence()), strings: gather(strings, false) };
    const [time, code] = [sighting(times), sighting(codes)];
    Object.assign(evidence.kinds, time && { time }, code && { code });
    const shown = new Map(Array.from(currencies, ([currency, cell]) => [currency, place(cell)]));
    return [column, evidence, { errors: sighting(errors), spaced, currencies: shown }];
  });
}

/** Sorts a column's cells by how their evidence is gathered, and trims their text in `trimmed`, if that is given. */
function sorted(block: SheetBlock, { cells }: ColumnCells, trimmed: BlockText | undefined) {
  const [plain, strings] = [new Int32Array(cells.length), new Int32Array(cells.length)];
  const [times, codes, errors]: number[][] = [[], [], []];
  /** The first cell of each currency. */
  const currencies = new Map<string, number>();
  let [plainCount, stringCount, spaced] = [0, 0, 0];
  for (let at = 0; at < cells.length; at++) {
    const cell = cells[at];
    const kind = block.kind(cell);
    if (kind === 'text' || kind === 'error') {
      strings[stringCount++] = cell;
      if (kind === 'error') errors.push(cell);
      if (trimmed?.trim(cell)) spaced++;
    } else if (kind === 'time') times.push(cell);
    else if (kind === 'code') codes.push(cell);
    else if (kind !== 'uncalculated' && kind !== 'halved') {
      plain[plainCount++] = cell;
      const currency = block.currency(cell);
      if (currency && !currencies.has(currency)) currencies.set(currency, cell);
    }
  }
  return {
    ...{ plain: plain.subarray(0, plainCount), strings: strings.subarray(0, stringCount) },
    ...{ times, codes, errors, spaced, currencies },
  };
}
