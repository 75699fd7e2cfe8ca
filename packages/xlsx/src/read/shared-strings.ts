import { ByteWriter } from '@rowmill/columns/text';
import type { Context } from '@rowmill/core';
import { tooLong } from '../package/xml.js';
import type { Zip } from '../package/zip.js';
import { scanPart } from './scan-part.js';

const STRINGS_PER_PAGE = 1024;

/** The strings that cells refer to by number. They are held as UTF-8, outside the heap. */
export class SharedStrings {
  readonly #pages: { bytes: Uint8Array; ends: Uint32Array }[] = [];
  readonly #halved = new Set<number>();
  #count = 0;

  async load(zip: Zip, part: string, context: Context): Promise<void> {
    const { recordBytes } = context.limits;
    const [page, ends] = [new ByteWriter(), new Uint32Array(STRINGS_PER_PAGE + 1)];
    const endPage = () => {
      this.#pages.push({ bytes: page.written().slice(), ends: ends.slice() });
      page.length = 0;
    };
    for await (const entries of scanPart(zip, part, 'strings', context)) {
      for (let index = 0; index < entries.length; index++) {
        const [start, end] = [entries.start(index), entries.end(index)];
        if (end - start > recordBytes && entries.string(index).length > recordBytes)
          throw tooLong(zip.name, recordBytes);
        if (entries.isHalved(index)) {
          this.#halved.add(this.#count);
          page.text(entries.escaped(index));
        } else page.copy(entries.text, start, end);
        ends[(this.#count++ % STRINGS_PER_PAGE) + 1] = page.length;
        if (this.#count % STRINGS_PER_PAGE === 0) endPage();
      }
    }
    endPage();
  }

  /** Whether a string has half of a surrogate pair, and so is held as `Entries.escaped` gives it. */
  isHalved(index: number): boolean {
    return this.#halved.size > 0 && this.#halved.has(index);
  }

  /** Writes a string, or returns false if there is none of this number. */
  copy(index: number, out: ByteWriter): boolean {
    if (!Number.isInteger(index) || index < 0 || index >= this.#count) return false;
    const { bytes, ends } = this.#pages[Math.floor(index / STRINGS_PER_PAGE)];
    const at = index % STRINGS_PER_PAGE;
    out.copy(bytes, ends[at], ends[at + 1]);
    return true;
  }
}
