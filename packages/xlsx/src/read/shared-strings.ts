import type { Context } from '@rowmill/core';
import { parseWhole, tooLong } from '../package/xml.js';
import type { Zip } from '../package/zip.js';
import { RichText } from './rich-text.js';

const STRINGS_PER_PAGE = 1024;

/** The strings that cells refer to by number. They are held as UTF-8, outside the heap. */
export class SharedStrings {
  readonly #pages: { bytes: Buffer; ends: Uint32Array }[] = [];

  async load(zip: Zip, part: string, context: Context): Promise<void> {
    const rich = new RichText();
    const page: Buffer[] = [];
    const endPage = () => {
      let end = 0;
      this.#pages.push({
        bytes: Buffer.concat(page),
        ends: Uint32Array.from(page.splice(0), ({ length }) => (end += length)),
      });
    };
    const close = (name: string) => {
      rich.close(name);
      if (rich.length > context.limits.recordBytes) throw tooLong(zip.name, context.limits.recordBytes);
      if (name === 'si' && page.push(Buffer.from(rich.take())) === STRINGS_PER_PAGE) endPage();
    };
    await parseWhole(
      zip,
      part,
      { open: (name) => rich.open(name), text: (text) => rich.text(text), close },
      context,
    );
    endPage();
  }

  at(index: number): string | undefined {
    const page = this.#pages[Math.floor(index / STRINGS_PER_PAGE)] as
      { bytes: Buffer; ends: Uint32Array } | undefined;
    const at = index % STRINGS_PER_PAGE;
    return page?.ends[at] === undefined
      ? undefined
      : page.bytes.toString('utf8', at > 0 ? page.ends[at - 1] : 0, page.ends[at]);
  }
}
