import { type WasmGlobal, WasmKernel } from '@rowmill/columns/internal';
import { WASM } from '../wasm.generated.js';

type TextOutput = [ends: number, text: number, length: number];

/** The exports of ../../assembly, where they are explained. */
interface ParquetExports {
  appendBits(bits: number, validity: number, count: number, to: number, at: number): number;
  appendFixed(values: number, width: number, validity: number, count: number, to: number): number;
  appendText(bytes: number, offsets: number, validity: number, count: number, to: number): number;
  indexValues(
    plain: number,
    width: number,
    count: number,
    most: number,
    slots: number,
    slotBits: number,
    seed: number,
    dictionary: number,
    indices: number,
  ): number;
  readonly dictionaryEnd: WasmGlobal;
  packIndices(indices: number, count: number, bits: number, to: number): number;
  findRange(start: number, end: number, order: number): number;
  readonly least: WasmGlobal;
  readonly greatest: WasmGlobal;
  compress(start: number, length: number, integers: number, to: number): number;

  decompress(from: number, end: number, to: number, size: number): number;
  copyBits(bits: number, first: number, count: number, to: number, at: number): number;
  readBits(from: number, end: number, skip: number, count: number, to: number, at: number): number;
  readonly onesSkipped: WasmGlobal;
  readIndices(from: number, end: number, skip: number, count: number, entries: number, to: number): number;
  takeFixed(entries: number, width: number, indices: number, count: number, to: number): void;
  readText(from: number, end: number, skip: number, count: number, ...output: TextOutput): number;
  sizeOfTaken(offsets: number, indices: number, count: number): number;
  takeText(entries: number, offsets: number, indices: number, count: number, ...output: TextOutput): number;
  startsCharacters(offsets: number, count: number, text: number): number;
  widen(values: number, width: number, isBigEndian: boolean, count: number): void;
  spreadFixed(values: number, width: number, count: number, validity: number, rows: number): void;
  spreadOffsets(offsets: number, count: number, validity: number, rows: number): void;
  spreadBits(bits: number, count: number, validity: number, rows: number): void;
}

export const kernel = new WasmKernel<ParquetExports>(WASM);

/** The kernel's memory never shrinks, so it decodes no page or piece of more bytes than this. */
export const MOST_BYTES = 64 * 2 ** 20;
/** `decompress` may write this far past its output's end. */
export const OVERRUN_BYTES = 80;

/** Some bytes in the kernel's memory. */
export interface Region {
  readonly start: number;
  readonly end: number;
}
