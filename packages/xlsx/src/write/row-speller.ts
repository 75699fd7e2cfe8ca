import { type Data, Field, Float64, makeData } from 'apache-arrow';
import { toText } from '@rowmill/columns';
import { WasmKernel } from '@rowmill/columns/internal';
import { putTextColumns } from '@rowmill/columns/text';
import { columnLetters } from '../cell-names.js';
import { WASM } from '../wasm.generated.js';
import { CELL_KINDS, type CellKind } from './cell-kinds.js';

/** The exports of ../../assembly that write, where they are explained. */
interface WritingExports {
  findSerials(column: number, rowCount: number, serials: number): void;
  writeRows(
    texts: number,
    serials: number,
    layout: number,
    columnCount: number,
    rowCount: number,
    firstLine: number,
    marks: number,
    markedStyle: number,
    to: number,
  ): number;
}

const kernel = new WasmKernel<WritingExports>(WASM);

/** A cell's tags, or a row's, take no more bytes than this. */
const LONGEST_MARKUP = 96;
/** A control character takes the seven bytes of `_x000D_`. */
const LONGEST_ESCAPE = 7;
const SERIAL = new Field('serial', new Float64());

export interface SheetColumn {
  readonly kind: CellKind;
  readonly style: number;
}

/** The cells that have another style than their columns'. */
export interface Marks {
  /** A byte for each cell, row by row, which is 1 if the cell is marked. */
  readonly cells: Uint8Array;
  readonly style: number;
}

/** Spells the XML of a sheet's rows, straight from the buffers of their columns. */
export class RowSpeller {
  readonly #layout: Uint32Array;

  constructor(private readonly columns: readonly SheetColumn[]) {
    this.#layout = Uint32Array.from(
      columns.flatMap(({ kind, style }, at) => [
        CELL_KINDS.indexOf(kind),
        Buffer.from(columnLetters(at).padEnd(4, '\0')).readUInt32LE(),
        style,
      ]),
    );
  }

  /**
   * Spells columns that `toText` made, all of one length and in valid UTF-8. The bytes that it returns are the
   * kernel's own, so copy them before anything else is spelled or awaited.
   */
  spell(texts: readonly Data[], firstLine: number, marks?: Marks): Uint8Array {
    const rows = texts[0].length;
    const serials = texts.filter((_, at) => this.columns[at].kind === 'serial').map(serialsOf);
    kernel.reset();
    const [ofTexts, ofSerials] = [putTextColumns(kernel, texts), putTextColumns(kernel, serials)];
    const layout = kernel.put(this.#layout);
    const marked = marks ? kernel.put(marks.cells) : 0;
    const out = kernel.reserve(
      LONGEST_ESCAPE * ofTexts.textBytes + ofSerials.textBytes + LONGEST_MARKUP * rows * (texts.length + 1),
    );
    const end = kernel.call.writeRows(
      ofTexts.address,
      ofSerials.address,
      layout,
      texts.length,
      rows,
      firstLine,
      marked,
      marks?.style ?? 0,
      out,
    );
    return kernel.bytes(out, (end >>> 0) - out);
  }
}

/** Returns the serial numbers of dates or times as text, which is `NaN` for those that have none. */
function serialsOf(texts: Data): Data {
  const { length } = texts;
  kernel.reset();
  const { address } = putTextColumns(kernel, [texts]);
  const serials = kernel.reserve(8 * length);
  kernel.call.findSerials(address, length, serials);
  const data = new Float64Array(kernel.bytes(serials, 0).buffer, serials, length);
  return toText(SERIAL, makeData({ type: SERIAL.type, length, data }));
}
