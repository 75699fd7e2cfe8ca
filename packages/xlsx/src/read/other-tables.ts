import {
  type Cells,
  isDistinctHeader,
  isSameHeader,
  namesIn,
  ROWS_AFTER_GAP,
  tableBelow,
  type TopRow,
} from '@rowmill/columns/internal';
import { CELL_WORDS, type SheetBlock, type SheetRow } from './sheet-block.js';

/** Returns a row's trimmed text by column, starting at the sheet's first column. */
export function textsIn({ cells }: SheetRow, width = 0): (string | null)[] {
  const texts = new Array<string | null>(Math.max(width, (cells.at(-1)?.[0] ?? -1) + 1)).fill(null);
  for (const [column, { text }] of cells) texts[column] = text.trim();
  return texts;
}

/** The indices of the rows that repeat a header, if one is given. */
export function repeatsIn(block: SheetBlock, header?: Cells): number[] {
  const repeats: number[] = [];
  for (let index = 0; header && index < block.length; index++) {
    const first = block.data.firsts[index];
    const mayRepeat = block.cellsIn(index) > 1 && block.says(first, header[block.column(first)]);
    if (mayRepeat && isSameHeader(textsIn(block.row(index)), header)) repeats.push(index);
  }
  return repeats;
}

/**
 * Watches a table's rows for the header of another table. Such a header follows a gap, is wider than all the
 * rows before it, or has this table's names.
 */
export class OtherTableFinder {
  /** For each possible header that has not been judged yet, the rows from it on. */
  #windows: TopRow[][] = [];
  #found?: TopRow;
  #widest: number;

  /** @param lastLine The header's last line. */
  constructor(
    private readonly header: Cells,
    private lastLine: number,
  ) {
    this.#widest = header.findLastIndex(Boolean) + 1;
  }

  /** Adds a block's rows, or only the first `count`. */
  add(block: SheetBlock, count: number): void {
    const { lines, firsts } = block.data;
    for (let index = 0; index < Math.min(block.length, count) && !this.#found; index++) {
      if (block.cellsIn(index) === 0) continue;
      const line = lines[index];
      const followsBlank = line > this.lastLine + 1;
      const width = block.column(firsts[index + 1] - CELL_WORDS) + 1;
      const isBreak =
        isAllText(block, index) && (followsBlank || width > this.#widest || this.#hasNames(block, index));
      this.lastLine = line;
      this.#widest = Math.max(this.#widest, width);
      if (isBreak) this.#windows.push([]);
      if (this.#windows.length === 0) continue;
      const cells = textsIn(block.row(index), this.header.length);
      for (const window of this.#windows) window.push({ cells, line, followsBlank });
      if (this.#windows[0].length === ROWS_AFTER_GAP) this.#judge(this.#windows.splice(0, 1));
    }
  }

  /** Returns the header of another table, if there is one. Call it after the last `add`. */
  finish(): TopRow | undefined {
    this.#judge(this.#windows.splice(0));
    return this.#found;
  }

  #hasNames(block: SheetBlock, index: number): boolean {
    const { header } = this;
    const first = block.data.firsts[index];
    const mayHave =
      block.cellsIn(index) > 1 &&
      (header.includes(block.text(first)) || header.includes(block.text(first + CELL_WORDS)));
    return mayHave && isDistinctHeader(header) && namesIn(textsIn(block.row(index)), header) > 1;
  }

  #judge(windows: readonly TopRow[][]): void {
    for (const window of windows) {
      // A sheet's rows have no width of their own, so all are given the same.
      const width = Math.max(...window.map(({ cells }) => cells.length));
      const padded = (cells: Cells) => Array.from({ length: width }, (_, column) => cells[column] ?? null);
      this.#found ??= tableBelow(
        window.map((row) => ({ ...row, cells: padded(row.cells) })),
        padded(this.header),
      );
    }
  }
}

function isAllText(block: SheetBlock, index: number): boolean {
  const { firsts } = block.data;
  for (let cell = firsts[index]; cell < firsts[index + 1]; cell += CELL_WORDS)
    if (block.kind(cell) !== 'text') return false;
  return true;
}
