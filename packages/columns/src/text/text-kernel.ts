import { WasmKernel } from '../kernels/wasm-kernel.js';
import { WASM } from '../wasm.generated.js';
import { exactFloat, floatText } from './numbers.js';
import { type NullRules, textAt, type TextGrid } from './text-grid.js';

/** The functions of ../../assembly, where their parameters are explained. */
interface TextExports {
  setGrid(text: number, spans: number, rows: number, count: number): void;
  setNullValues(at: number, count: number): void;
  gatherEvidence(column: number, facts: number, kinds: number): void;
  decodeColumn(
    ...args: [column: number, storage: number, places: number, detail: number, ...buffers: number[]]
  ): number;
  formatColumn(
    ...args: [
      storage: number,
      width: number,
      places: number,
      isUtc: boolean,
      count: number,
      ...buffers: number[],
    ]
  ): void;
}

export const STORAGES = [
  'text',
  'boolean',
  'integer',
  'unsigned',
  'float',
  'decimal',
  'date',
  'time',
  'timestamp',
] as const;
export type Storage = (typeof STORAGES)[number];

export const textKernel: WasmKernel<TextExports> = new WasmKernel(WASM, {
  host: {
    exactFloat: (start: number, end: number, power: number) =>
      exactFloat(textAt(textKernel.bytes(start, end - start)).replace('.', ''), power),
    writeLongFloat(value: number, at: number) {
      const text = floatText(value);
      const bytes = textKernel.bytes(at, text.length);
      for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
      return at + text.length;
    },
  },
});

/** Starts a job on a grid. Gives the number by which the kernel knows a column, which is negative past the width. */
export function loadGrid(
  { bytes, spans, rows, width }: TextGrid,
  { nullValues }: NullRules,
): (column: number) => number {
  textKernel.reset();
  textKernel.call.setGrid(textKernel.put(bytes), textKernel.put(spans), textKernel.put(rows), rows.length);
  const words = (nullValues ?? [])
    .map((word) => Buffer.from(word))
    .flatMap((word) => [word.length, textKernel.put(word)]);
  textKernel.call.setNullValues(textKernel.put(Uint32Array.from(words)), nullValues?.length ?? -1);
  return (column) => (column < width ? column : -1);
}
