import { randomUUID } from 'node:crypto';
import { type ReadContext, type SinkWriter, ValidationResult } from '@rowmill/core';
import type { RowChanges } from '@rowmill/core/advanced';
import type { RowCounts, TableRead } from '../run-result.js';

/** A UUID of version 7. */
function timeOrderedId(): string {
  const time = Date.now().toString(16).padStart(12, '0');
  return `${time.slice(0, 8)}-${time.slice(8)}-7${randomUUID().slice(15)}`;
}

/** The messages up to one save of some table's state. */
interface Snapshot {
  /** Counts the saves of all the tables. */
  readonly order: number;
  readonly messages: ValidationResult;
}

/** What the attempts of one call to `run` know of one table. */
export class TableAttempts {
  /** The rows that earlier calls committed. It is set once an attempt has read the state. */
  earlier?: RowCounts;
  /** The sequence of the head that the current attempt found. */
  found?: number;
  files?: Set<string>;
  cursor?: TableRead['cursor'];
  /** By sequence. Only the last two are kept, since one of those is the save that was committed. */
  readonly #saves = new Map<number, Snapshot>();

  /** @param runId Saved state, or a distributed run's record, may put another in its place. */
  constructor(
    public runId: string,
    private readonly snapshot: () => Snapshot,
  ) {}

  record({ files, cursor }: Parameters<Required<ReadContext>['record']>[0]): void {
    this.cursor = cursor ?? this.cursor;
    if (files) this.files ??= new Set();
    for (const file of files ?? []) this.files?.add(file);
  }

  noteSave(sequence: number): void {
    this.#saves.set(sequence, this.snapshot()).delete(sequence - 2);
  }

  /** Whether this head is one that an attempt of this call saved. */
  hasSaved({ run, sequence }: { run: string; sequence: number }): boolean {
    return run === this.runId && this.#saves.has(sequence);
  }

  get foundSnapshot(): Snapshot | undefined {
    return this.#saves.get(this.found ?? 0);
  }
}

/** What the attempts of one call to `run` share, so that its result is as if the connection had held. */
export class Attempts {
  readonly #tables = new Map<string, TableAttempts>();
  #validation = new ValidationResult();
  #saves = 0;
  readonly #changes = new Map<string, RowChanges>();

  constructor(private readonly runId = timeOrderedId()) {}

  /** The run's id, which is an earlier start's once a table has resumed that. */
  get id(): string {
    return [...this.#tables.values()].find(({ runId }) => runId !== this.runId)?.runId ?? this.runId;
  }

  /** Starts an attempt, and gives the messages that it is to add to. */
  begin(): ValidationResult {
    for (const table of this.#tables.values()) table.found = undefined;
    return (this.#validation = new ValidationResult());
  }

  of(table: string): TableAttempts {
    const snapshot = () => ({
      order: ++this.#saves,
      messages: new ValidationResult().merge(this.#validation),
    });
    const attempts = this.#tables.get(table) ?? new TableAttempts(this.runId, snapshot);
    this.#tables.set(table, attempts);
    return attempts;
  }

  /** Once every state has been read, gives this attempt the messages of the rows that earlier ones committed. */
  restoreMessages(): void {
    const found = [...this.#tables.values()].flatMap(({ foundSnapshot }) => foundSnapshot ?? []);
    const last = found.sort((a, b) => a.order - b.order).at(-1);
    if (last) this.#validation.merge(last.messages);
  }

  /** Adds what an attempt's writers have committed to the changes of the earlier attempts, and gives the sums. */
  addChanges(
    ledgers: readonly { table: { name: string }; counts: RowCounts; changes?: SinkWriter['changes'] }[],
  ): ReadonlyMap<string, RowChanges> {
    for (const { table, counts, changes } of ledgers) {
      if (!changes) continue;
      const sum = (key: keyof typeof changes) => changes[key] + (this.#changes.get(table.name)?.[key] ?? 0);
      const [inserted, updated] = [sum('inserted'), sum('updated')];
      const unchanged = Math.max(counts.written - inserted - updated, 0);
      this.#changes.set(table.name, { inserted, updated, unchanged, deleted: sum('deleted') });
    }
    return new Map(this.#changes);
  }

  /** A number that grows with each commit that the current attempt found, or undefined if it saw no state. */
  get progress(): number | undefined {
    const found = [...this.#tables.values()].flatMap((table) => table.found ?? []);
    return found.length > 0 ? found.reduce((sum, sequence) => sum + sequence) : undefined;
  }
}
