import type { Origin, Place } from '@rowmill/core';
import { jsonNote, type Notes } from '@rowmill/core/advanced';

/** Each run has its first key's ordinal, the index of its file, and its first row's number and line. */
const RUN = 4;

/**
 * Remembers which row each key of an index came from. Keys of neighbouring rows share one entry, so a clean file takes
 * next to no memory.
 */
export class KeyPlaces {
  readonly #runs: number[] = [];
  readonly #files: (string | null)[] = [];
  #noted = { runs: 0, files: 0 };

  constructor(private readonly notes?: Notes) {
    for (const note of notes?.saved ?? []) {
      const [runs, files] = JSON.parse(new TextDecoder().decode(note)) as [number[], (string | null)[]];
      for (const number of runs) this.#runs.push(number);
      for (const file of files) this.#files.push(file);
    }
    this.#noted = { runs: this.#runs.length, files: this.#files.length };
  }

  /** Records that these rows of a batch gave the keys from the ordinal `first` on. */
  add(first: number, rows: Uint32Array, origin?: Origin): void {
    if (rows.length === 0) return;
    const placeOf = (at: number) => origin?.place(rows[at]) ?? { row: rows[at] + 1 };
    const [start, end, span] = [placeOf(0), placeOf(rows.length - 1), rows.length - 1];
    const isRun = (key: 'row' | 'line') => start[key] === undefined || end[key] === start[key] + span;
    if (start.file !== end.file || !isRun('row') || !isRun('line')) {
      const half = rows.length >> 1;
      this.add(first, rows.subarray(0, half), origin);
      return this.add(first + half, rows.subarray(half), origin);
    }
    if (this.#files.at(-1) !== (start.file ?? null)) this.#files.push(start.file ?? null);
    this.#runs.push(first, this.#files.length - 1, start.row ?? 0, start.line ?? 0);
  }

  /** Returns the place of the key with this ordinal. An older release's checkpoint has none for its keys. */
  of(ordinal: number): Place | undefined {
    let [low, high] = [0, this.#runs.length / RUN];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.#runs[RUN * middle] <= ordinal) low = middle + 1;
      else high = middle;
    }
    if (low === 0) return undefined;
    const [first, file, row, line] = this.#runs.slice(RUN * (low - 1), RUN * low);
    const after = (number: number) => (number === 0 ? undefined : number + ordinal - first);
    return { file: this.#files[file] ?? undefined, row: after(row), line: after(line) };
  }

  /** Saves the places that were added since the last call. A file's name may hold a secret, so none is saved. */
  note(): void {
    if (!this.notes || this.#runs.length === this.#noted.runs) return;
    this.notes.add(
      jsonNote([this.#runs.slice(this.#noted.runs), this.#files.slice(this.#noted.files).map(() => null)]),
    );
    this.#noted = { runs: this.#runs.length, files: this.#files.length };
  }
}
