import { type Bookmark, type Checkpoint, type History, jsonNote, lastNote, type Notes } from '@rowmill/core';
import type { LogRecord, SavedState } from './format.js';

const HISTORY = 'history';

/** What one table's components remember, between attempts and between runs. */
export class Memory {
  readonly history: History;
  readonly checkpoint: Checkpoint;
  /** How many of the source's next rows were committed before. */
  toSkip: number;
  summary?: string;

  readonly #saved = new Map<string, Uint8Array[]>();
  readonly #asked = new Map<string, number>();
  #history: LogRecord[];
  #added: LogRecord[];
  #after: (rows: number) => Bookmark;
  #rows = 0;

  /** @param goesOn Whether this carries on from where the saved run stopped, rather than starting another. */
  constructor(saved: SavedState | undefined, goesOn: boolean) {
    const { records = [], head } = saved ?? {};
    this.#history = records.filter(([label]) => label === HISTORY);
    this.#added = goesOn ? [] : [...this.#history];
    this.summary = head?.summary;
    for (const [label, body] of goesOn ? records : []) {
      if (!this.#saved.has(label)) this.#saved.set(label, []);
      this.#saved.get(label)?.push(body);
    }
    this.history = {
      value: lastNote({ saved: this.#history.map(([, body]) => body) }),
      set: (value, summary) => void ([this.#history, this.summary] = [[[HISTORY, jsonNote(value)]], summary]),
    };

    const { start, skip = 0 } = (goesOn && head?.bookmark) || {};
    this.toSkip = skip;
    this.#after = (rows) => ({ start, skip: rows });
    this.checkpoint = {
      from: start,
      isFinished: goesOn && head?.isFinished === true,
      mark: (after) => void ([this.#after, this.#rows] = [after, 0]),
    };
  }

  /** Rows that were to be passed over and have not come yet still count. */
  get bookmark(): Bookmark {
    const { start, skip } = this.#after(this.#rows);
    return { start, skip: skip + this.toSkip };
  }

  passOver(rows: number): void {
    this.toSkip -= rows;
    this.advance(rows);
  }

  /** Counts rows that the source yielded, once they are settled. */
  advance(rows: number): void {
    this.#rows += rows;
  }

  readonly notes = (name: string): Notes => {
    const number = this.#asked.get(name) ?? 0;
    this.#asked.set(name, number + 1);
    const label = `${name} ${number}`;
    return { saved: this.#saved.get(label) ?? [], add: (note) => void this.#added.push([label, note]) };
  };

  /** What the log lacks. A finished run's log is its history alone. */
  takeRecords(isFinished: boolean): LogRecord[] {
    const added = this.#added.splice(0);
    return isFinished ? this.#history : added;
  }
}
