import { jsonNote, lastNote, type Notes } from '@rowmill/core/advanced';
import type { LogRecord } from './format.js';

/** The label of the record that has the source's cursor. */
const CURSOR = 'history';

/** What one table's components keep in the state's log: the source's cursor, and each component's notes. */
export class OperatorState {
  readonly cursor: unknown;

  readonly #saved = new Map<string, Uint8Array[]>();
  readonly #asked = new Map<string, number>();
  #cursorRecords: LogRecord[];
  #added: LogRecord[];

  /** @param keepsLog Whether the run goes on with this log. One that starts another takes only the cursor along. */
  constructor(records: readonly LogRecord[], keepsLog: boolean) {
    this.#cursorRecords = records.filter(([label]) => label === CURSOR);
    this.cursor = this.latestCursor;
    this.#added = keepsLog ? [] : [...this.#cursorRecords];
    for (const [label, body] of keepsLog ? records : [])
      if (!this.#saved.get(label)?.push(body)) this.#saved.set(label, [body]);
  }

  setCursor(cursor: unknown): void {
    this.#cursorRecords = [[CURSOR, jsonNote(cursor)]];
  }

  /** Whether the source has set another cursor than the saved one. */
  get hasNewCursor(): boolean {
    return JSON.stringify(this.latestCursor) !== JSON.stringify(this.cursor);
  }

  /** The notes of one component, such as `source` or `stage 3.0`, under one of its own names. */
  notes(component: string, name: string): Notes {
    const label = this.#numbered(`${component}: ${name}`);
    // Format version 1 had no components, and numbered each name over the whole table, in the order of asking.
    const saved = [this.#numbered(name), label].flatMap((each) => this.#saved.get(each) ?? []);
    return { saved, add: (note) => void this.#added.push([label, note]) };
  }

  /** Gives up the records that the log lacks. A finished run's log is its cursor alone. */
  takeRecords(isFinished: boolean): LogRecord[] {
    const added = this.#added.splice(0);
    return isFinished ? this.#cursorRecords : added;
  }

  /** The cursor that the source has set, or else the saved one. */
  get latestCursor(): unknown {
    return lastNote({ saved: this.#cursorRecords.map(([, body]) => body) });
  }

  #numbered(name: string): string {
    const number = this.#asked.get(name) ?? 0;
    this.#asked.set(name, number + 1);
    return `${name} ${number}`;
  }
}
