import { WasmKernel } from '@rowmill/columns/internal';
import { WASM } from '../wasm.generated.js';

/** The functions of ../../assembly, where their parameters are explained. */
interface Exports {
  encodeRows(columns: number, count: number, keys: number, rows: number, first: number, to: number): number;
  scatter(records: number, length: number, byKey: boolean, seed: number, ...layout: number[]): void;
  startCounts(slots: number, slotCount: number, entries: number, bytes: number, byKey: boolean): void;
  countRecords(records: number, length: number): number;
  takeRecords(records: number, length: number, kept: number, to: number, totals: number): void;
}

export function newKernel(): WasmKernel<Exports> {
  return new WasmKernel<Exports>(WASM);
}

/** The kernel for jobs that never wait, which all comparisons share. */
export const kernel = newKernel();
