import type { TableArea } from './find-table.js';
import { SheetBlock } from './sheet-block.js';
import { BLOCK_CELLS } from './sheet-rows.js';

const NO_CELLS = new SheetBlock({
  lines: new Uint32Array(),
  firsts: Int32Array.of(0),
  cells: new Int32Array(),
  bytes: new Uint8Array(),
  currencies: [],
});

export interface Extent {
  readonly skipFooter: number;
  /** How many cells each row takes, filled or not. */
  readonly width: number;
  /** Receives the last line above the footer that the sheet lists, blank or not. */
  readonly onEnd?: (line: number) => void;
}

/** Yields a table's rows, without its header and its footer, in blocks that each make one batch. */
export async function* blocksOf(
  scan: (keepsSpaces: boolean) => AsyncIterable<SheetBlock>,
  area: TableArea,
  { skipFooter, width, onEnd }: Extent,
): AsyncGenerator<SheetBlock> {
  const mostRows = Math.ceil(BLOCK_CELLS / Math.max(width / 32, 1));
  let [last, lastListed] = [area.after, area.after];
  /** Yields the rows at these indices, with the blank rows before each if the table keeps them. */
  function* withGaps(block: SheetBlock, indices: readonly number[]): Generator<SheetBlock> {
    let [lines, firsts]: number[][] = [[], []];
    let end = 0;
    for (const index of indices) {
      const line = block.data.lines[index];
      while (last < line) {
        last = area.keepsGaps ? last + 1 : line;
        firsts.push(block.data.firsts[index]);
        end = block.data.firsts[last < line ? index : index + 1];
        if (lines.push(last) < mostRows) continue;
        yield block.withRows(lines, [...firsts, end]);
        [lines, firsts] = [[], []];
      }
    }
    if (lines.length > 0) yield block.withRows(lines, [...firsts, end]);
  }

  // A block is held until enough rows have followed it to show that it has none of the footer.
  const held: { block: SheetBlock; filled: number[] }[] = [];
  let heldRows = 0;
  // A row of spaces must not count as a line of the footer.
  for await (const block of scan(area.keepsLastBlanks === true && skipFooter === 0)) {
    const filled = filledRows(block, area.after);
    lastListed = Math.max(lastListed, block.data.lines[block.length - 1]);
    if (filled.length > 0) held.push({ block, filled });
    heldRows += filled.length;
    while (held.length > 0 && heldRows - held[0].filled.length >= skipFooter) {
      const [first] = held.splice(0, 1);
      heldRows -= first.filled.length;
      yield* withGaps(first.block, first.filled);
    }
  }
  if (heldRows > skipFooter) yield* withGaps(held[0].block, held[0].filled.slice(0, heldRows - skipFooter));
  const end = skipFooter > 0 ? last : lastListed;
  if (area.keepsLastBlanks && end > last) yield* withGaps(NO_CELLS.withRows([end], [0, 0]), [0]);
  onEnd?.(end);
}

/** Returns the indices of the rows below a line that have cells. */
function filledRows(block: SheetBlock, after: number): number[] {
  const indices: number[] = [];
  for (let index = 0; index < block.length; index++)
    if (block.data.lines[index] > after && block.cellsIn(index) > 0) indices.push(index);
  return indices;
}
