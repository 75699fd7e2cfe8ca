import { joinBytes, KeyIndex, type Keys } from '@rowmill/columns/internal';
import { cannotGoOn } from '@rowmill/core/advanced';

const FORMAT_VERSION = 1;
/** A version is kept as 96 bits of its hash, so a collision is out of reach even among billions. */
export const DIGEST_BYTES = 12;
const WORDS = DIGEST_BYTES / 4;
const NOT_KEPT = -1;

/** The JSON at the start of a record. Each horizon's digests follow, in this order. */
interface Header {
  readonly version: number;
  readonly key?: readonly string[];
  readonly horizons: readonly (readonly [horizon: string, count: number])[];
}

/** The digests of some versions of rows, each with the horizon until which it is kept. */
export class VersionSet {
  /** The columns that the digests were made of. */
  key?: readonly string[];
  readonly #index = new KeyIndex({ numbersKeys: true });
  readonly #horizons = new Map<string, number>();
  /** By each digest's number, the number of its horizon. */
  readonly #kept: number[] = [];

  get size(): number {
    return this.#index.size;
  }

  get horizons(): string[] {
    return [...this.#horizons.keys()];
  }

  /** The digest's number, or undefined if the set lacks it. Numbers count from 0, in the order of adding. */
  find(digests: Keys, row: number): number | undefined {
    return this.#index.has(digests, row) ? this.#index.numberOf(digests, row) : undefined;
  }

  /** Adds a digest or changes its horizon, and gives its number. With no horizon, it is left out of later records. */
  put(digests: Keys, row: number, horizon: string | undefined): number {
    const number = this.#index.numberOf(digests, row);
    if (horizon !== undefined && !this.#horizons.has(horizon))
      this.#horizons.set(horizon, this.#horizons.size);
    this.#kept[number] = horizon === undefined ? NOT_KEPT : (this.#horizons.get(horizon) as number);
    return number;
  }

  /** Encodes the digests with these numbers, or all, but none whose horizon has passed. */
  toRecord(
    numbers: Iterable<number> = this.#kept.keys(),
    isPassed?: (horizon: string) => boolean,
  ): Uint8Array {
    const groups = this.horizons.map((horizon) => ({ horizon, members: [] as number[] }));
    for (const number of numbers) groups[this.#kept[number]]?.members.push(number);
    const live = groups.filter(({ horizon, members }) => members.length > 0 && !isPassed?.(horizon));
    const horizons = live.map(({ horizon, members }) => [horizon, members.length] as const);
    const words = new Int32Array(WORDS * horizons.reduce((sum, [, count]) => sum + count, 0));
    let at = 0;
    for (const { members } of live)
      for (const number of members) words.set(this.#index.wordsOf(number), WORDS * at++);
    const header = JSON.stringify({ version: FORMAT_VERSION, key: this.key, horizons } satisfies Header);
    return joinBytes([Buffer.from(`${header}\n`), new Uint8Array(words.buffer)]);
  }

  addRecord(record: Uint8Array): void {
    const end = record.indexOf(0x0a);
    const { version, key, horizons } = JSON.parse(
      new TextDecoder().decode(record.subarray(0, end)),
    ) as Header;
    if (version !== FORMAT_VERSION)
      throw cannotGoOn('STATE_INVALID', 'the saved versions of rows need another release of Rowmill');
    this.key = key ?? this.key;
    const digests = asDigests(Uint8Array.from(record.subarray(end + 1)));
    let row = 0;
    for (const [horizon, count] of horizons)
      for (const last = row + count; row < last; row++) this.put(digests, row, horizon);
  }
}

/** Takes digests that lie end to end in a buffer of their own. */
export function asDigests(bytes: Uint8Array): Keys {
  const offsets = new Int32Array(bytes.length / DIGEST_BYTES + 1).map((_, row) => WORDS * row);
  return { words: new Int32Array(bytes.buffer), offsets };
}
