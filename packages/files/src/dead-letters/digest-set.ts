import { KeyIndex } from '@rowmill/columns/internal';

/** This many bytes tell a billion digests apart, with a chance of one in 10^11 that two are taken for one. */
export const DIGEST_BYTES = 12;

/** A set of SHA-256 digests, cut short, that takes about 24 bytes for each, outside the JavaScript heap. */
export class DigestSet {
  readonly #index = new KeyIndex();
  readonly #key = { words: new Int32Array(DIGEST_BYTES / 4), offsets: Int32Array.of(0, DIGEST_BYTES / 4) };
  readonly #bytes = Buffer.from(this.#key.words.buffer);

  /** @param encoding How the digests are written. */
  constructor(private readonly encoding: 'hex' | 'base64' = 'hex') {}

  get size(): number {
    return this.#index.size;
  }

  /** @param within A hexadecimal hash. The same digest within another is another member. */
  add(digest: string, within?: string): void {
    this.#index.add(this.#keyOf(digest, within), 0);
  }

  has(digest: string, within?: string): boolean {
    return this.#index.has(this.#keyOf(digest, within), 0);
  }

  #keyOf(digest: string, within?: string) {
    const { words } = this.#key;
    words.fill(0);
    this.#bytes.write(digest, this.encoding);
    if (typeof within === 'string') {
      words[0] ^= parseInt(within.slice(0, 8), 16);
      words[1] ^= parseInt(within.slice(8, 16), 16);
    }
    return this.#key;
  }
}
