import { WasmKernel } from '@rowmill/columns/internal';
import { WASM } from './wasm.generated.js';

/** The functions of ../assembly, where they are explained. */
export const kernel = new WasmKernel<{
  joinRows(columns: number, columnCount: number, rows: number, rowCount: number, to: number): number;
  splitFields(text: number, length: number, spans: number): number;
  writeBinaryRows(columns: number, columnCount: number, rows: number, rowCount: number, to: number): number;
  areExactInBinary(column: number, rows: number, rowCount: number): number;
}>(WASM);
