import { isUtf8 } from 'node:buffer';
import { type WasmGlobal, WasmKernel } from '@rowmill/columns/internal';
import { ByteWriter } from '@rowmill/columns/text';
import type { Context } from '@rowmill/core';
import { tooLong } from '../package/xml.js';
import { damaged, type PartReading, type Zip } from '../package/zip.js';
import { WASM } from '../wasm.generated.js';
import { Entries, ENTRY_BYTES } from './entries.js';

/** The exports of ../../assembly/scan-elements.ts, where their parameters are explained. */
const kernel = new WasmKernel<{
  scan(
    state: number,
    ofSheet: boolean,
    xml: number,
    length: number,
    text: number,
    entries: number,
    most: number,
  ): number;
  entryCount: WasmGlobal;
  textLength: WasmGlobal;
  scanStateBytes: WasmGlobal;
}>(WASM);

const FEWEST_ENTRIES = 2 ** 16;
const LESS = 0x3c;

/** Yields the entries of a sheet or of the shared strings, a piece at a time. Each piece overwrites the one before. */
export async function* scanPart(
  zip: Zip,
  part: string,
  holds: 'cells' | 'strings',
  { limits, signal }: Context,
  reading?: PartReading,
): AsyncGenerator<Entries> {
  const scanner = new Scanner(zip.name, holds === 'cells');
  const { xml } = scanner;
  let unfinished = 0;
  for await (const piece of zip.bytes(part, reading)) {
    signal.throwIfAborted();
    if (unfinished > limits.recordBytes) throw tooLong(zip.name, limits.recordBytes);
    xml.copy(piece, 0, piece.length);
    // An unfinished cell is scanned again from its start, so input is held back until a long one has doubled.
    if (xml.length < 2 * unfinished) continue;
    yield* scanner.scan();
    unfinished = xml.length;
  }
  yield* scanner.scan();
  scanner.finish();
}

/** Its buffers are used again for each piece, because V8 collects all garbage after every few dozen MiB of new ones. */
class Scanner {
  /** The XML that is still to be scanned. */
  readonly xml = new ByteWriter();
  readonly #entries = new ByteWriter();
  readonly #text = new ByteWriter();
  /** The kernel's state between pieces. Its first word is how many elements are open. */
  readonly #state = new Int32Array(kernel.call.scanStateBytes.value / 4);
  #hasMarkup = false;

  constructor(
    private readonly file: string,
    private readonly isSheet: boolean,
  ) {}

  /** Scans `xml`, and leaves in it only a cell or a tag that is unfinished. */
  *scan(): Generator<Entries> {
    const { xml } = this;
    for (let isFull = true; isFull;) {
      const most = Math.max(FEWEST_ENTRIES, xml.length >> 5);
      const done = this.#run(most);
      const words = new Int32Array(this.#entries.bytes.buffer, 0, this.#entries.length / 4);
      const entries = new Entries(words, this.#text.bytes, xml.bytes);
      yield entries;
      xml.bytes.copyWithin(0, done, xml.length);
      xml.length -= done;
      this.#hasMarkup ||= done > 0;
      isFull = entries.length >= most;
    }
  }

  /** Checks that the XML has ended where it may. */
  finish(): void {
    const rest = this.xml.written();
    if (!this.#hasMarkup || this.#state[0] > 0 || rest.includes(LESS) || !isUtf8(rest))
      throw damaged(this.file);
  }

  /** Makes about `most` entries at most, and returns how many bytes of the XML they took. */
  #run(most: number): number {
    const xml = this.xml.written();
    kernel.reset();
    const [stateAt, xmlAt, textAt] = [kernel.put(this.#state), kernel.put(xml), kernel.reserve(xml.length)];
    const entriesAt = kernel.reserve(ENTRY_BYTES * (most + 1));
    const done = kernel.call.scan(stateAt, this.isSheet, xmlAt, xml.length, textAt, entriesAt, most);
    if (done < 0 || !isUtf8(xml.subarray(0, done))) throw damaged(this.file);
    this.#state.set(kernel.words(stateAt, this.#state.length));
    copyOut(entriesAt, ENTRY_BYTES * kernel.call.entryCount.value, this.#entries);
    copyOut(textAt, kernel.call.textLength.value, this.#text);
    return done;
  }
}

function copyOut(address: number, length: number, to: ByteWriter): void {
  to.length = 0;
  to.copy(kernel.bytes(address, length), 0, length);
}
