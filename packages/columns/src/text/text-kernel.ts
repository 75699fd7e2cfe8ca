import { WasmKernel } from '../kernels/wasm-kernel.js';
import { WASM } from '../wasm.generated.js';
import { exactFloat, floatText } from './numbers.js';
import { textAt } from './text-grid.js';

/** The functions of ../../assembly, where their parameters are explained. */
interface TextExports {
  setText(text: number, spans: number): void;
  setRows(rows: number, count: number, arePlain: boolean): void;
  setSpelling(mark: number, isSure: boolean, dateOrder: number): void;
  setAmounts(areTaken: boolean, currency: number, arePercent: boolean, rounding: number): void;
  setNullValues(at: number, count: number): void;
  setRuns(areOn: boolean): void;
  gatherEvidence(column: number, evidence: number): void;
  decodeColumn(
    column: number,
    storage: number,
    places: number,
    detail: number,
    values: number,
    validity: number,
    failures: number,
    evidence: number,
    gathers: boolean,
  ): number;
  copyColumn(
    column: number,
    emptyIsNull: boolean,
    offsets: number,
    validity: number,
    bytes: number,
    evidence: number,
  ): void;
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
      exactFloat(textAt(textKernel.bytes(start, end - start)).replace(/\D/g, ''), power),
    writePowerOfTen(power: number, at: number) {
      const [above, below] = power < 0 ? [1n, 10n ** BigInt(-power)] : [10n ** BigInt(power), 1n];
      const shift = BigInt(127 - Math.floor(power * Math.log2(10)));
      const [dividend, divisor] = shift < 0 ? [above, below << -shift] : [above << shift, below];
      const bits = (dividend + divisor - 1n) / divisor;
      new BigUint64Array(textKernel.bytes(at, 16).buffer, at, 2).set([bits, bits >> 64n]);
    },
    writeLongFloat(value: number, at: number) {
      const text = floatText(value);
      const bytes = textKernel.bytes(at, text.length);
      for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
      return at + text.length;
    },
  },
});
