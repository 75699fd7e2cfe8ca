import { randomBytes } from 'node:crypto';
import { type DeadLetter, type DeadLetterStore, type DeadLetterWriter, RowmillError } from '@rowmill/core';
import type { Mending, ReplayedTable } from '@rowmill/core/advanced';

/** How many rows may be rejected before a run fails, and which columns to omit. */
export type MemoryDeadLettersOptions = Pick<DeadLetterStore, 'maxRows' | 'maxPercent' | 'omit'>;

/**
 * A dead letter that keeps rejected rows in memory, as for one upload. A run that fails adds none.
 *
 * @example
 * const deadLetter = new MemoryDeadLetters({ omit: ['card'] });
 * await new Pipeline({ source, rules, sink, deadLetter }).run();
 * await writeRowsToFix(deadLetter.letters, new FileSink('fix.xlsx', storage, new XlsxWriter()));
 */
export class MemoryDeadLetters implements DeadLetterStore {
  readonly name = 'memory';
  readonly maxRows?: number;
  readonly maxPercent?: number;
  readonly omit?: readonly string[];
  /** By what makes a row the same in another run. */
  readonly #letters = new Map<string, DeadLetter>();
  readonly #loaded = new Set<string>();
  /** The run that is loading each ref. */
  readonly #claims = new Map<string, string>();

  constructor({ maxRows, maxPercent, omit }: MemoryDeadLettersOptions = {}) {
    if (maxRows !== undefined && !(Number.isInteger(maxRows) && maxRows >= 0))
      throw new RowmillError('CONFIG_INVALID', 'maxRows must be a whole number of at least 0');
    if (maxPercent !== undefined && !(maxPercent >= 0 && maxPercent <= 100))
      throw new RowmillError('CONFIG_INVALID', 'maxPercent must be from 0 to 100');
    [this.maxRows, this.maxPercent, this.omit] = [maxRows, maxPercent, omit];
  }

  /** The rejected rows that no mended file has loaded yet, in source order. */
  get letters(): DeadLetter[] {
    return [...this.#letters.values()];
  }

  open(): Promise<DeadLetterWriter> {
    const waiting: DeadLetter[] = [];
    const repeated = new Set<string>();
    const add = (letter: DeadLetter) => {
      const ref = this.#letters.get(keyOf(letter))?.ref;
      if (ref !== undefined) repeated.add(ref);
      waiting.push(letter);
    };
    const done = Promise.resolve();
    return Promise.resolve({
      repeated,
      write: (letters) => done.then(() => letters.forEach(add)),
      prepare: () => done,
      commit: () => {
        for (const letter of waiting.splice(0)) {
          const key = keyOf(letter);
          if (!this.#letters.has(key))
            this.#letters.set(key, { ...letter, ref: letter.ref ?? randomBytes(7).toString('hex') });
        }
      },
      close: () => done,
    });
  }

  mending({ name, destination, fixed }: Omit<ReplayedTable, 'source'>): Mending {
    return {
      letters: () =>
        this.letters.filter(
          (letter) => letter.destination === destination && letter.table === name && letter.fixed === fixed,
        ),
      loaded: () => Promise.resolve(new Set(this.#loaded)),
      claim: (refs, run) => {
        for (const ref of refs) if (!this.#claims.has(ref)) this.#claims.set(ref, run);
        return Promise.resolve(refs.filter((ref) => this.#loaded.has(ref) || this.#claims.get(ref) !== run));
      },
      finish: (loaded, failed, run) => {
        for (const [ref, claimant] of this.#claims) if (claimant === run) this.#claims.delete(ref);
        const latest = new Map<string, [key: string, letter: DeadLetter]>();
        for (const [key, letter] of [...this.#letters]) {
          const { ref = '' } = letter;
          if (loaded.has(ref) || failed.has(ref)) this.#letters.delete(key);
          // A lone table is named after its file, so a row that is rejected again stays in the table that it first had.
          const { table, destination, fixed } = latest.get(ref)?.[1] ?? letter;
          if (failed.has(ref)) latest.set(ref, [key, { ...letter, table, destination, fixed }]);
        }
        for (const [key, letter] of latest.values()) this.#letters.set(key, letter);
        for (const ref of loaded) this.#loaded.add(ref);
        return Promise.resolve();
      },
    };
  }
}

function keyOf(letter: DeadLetter): string {
  const { destination, fixed, table, file, row } = letter;
  return JSON.stringify(
    [destination, fixed, table, file, row, 'record' in letter ? letter.record : letter.raw],
    (_, value: unknown) => (typeof value === 'bigint' ? String(value) : value),
  );
}
