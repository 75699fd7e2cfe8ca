// A run is entered as running before it opens anything, and entered again when it ends. While it lives it holds a lock
// of its own, which the system frees however the process ends. So an entry that says running, but whose lock is free,
// is of a run that was killed.
import { setTimeout } from 'node:timers/promises';
import { isFailure, RowmillError } from '@rowmill/core';
import { type StateStore, withoutPasswords, type Workspace } from '@rowmill/core/advanced';
import type { RowCounts, RunResult } from '../run-result.js';

const FORMAT_VERSION = 1;
const KEPT_RUNS = 50;
const LONGEST_MESSAGE = 500;
/** Two processes write the log at once only when one of them is about to be refused, so the wait is short. */
const TURN = { tries: 100, pauseMs: 20 };

/** What a pipeline remembers of one of its runs. One that is running or was killed has only its first four members. */
export interface RunEntry {
  /** A run that was resumed has an entry for each start. */
  readonly id: string;
  readonly command: 'run' | 'replay';
  readonly status: 'success' | 'failed' | 'running' | 'killed';
  readonly startedAt: string;
  readonly seconds?: number;
  readonly rows?: RowCounts;
  /** How many files it read. */
  readonly files?: number;
  /** What failed it. */
  readonly error?: { readonly code: string; readonly message: string };
}

/** The entry of a run that this process is making. */
export interface OpenEntry {
  /** Enters how the run ended, in place of anything entered before. It gets no result after a bug. */
  conclude(result?: RunResult): Promise<void>;
  close(): Promise<void>;
}

/** `start` tells the starts of one run apart, and names the lock of each. */
type StoredEntry = RunEntry & { readonly start: string };

/** The last runs of a named pipeline, kept in its workspace, newest first. */
export class RunLog {
  readonly #store: StateStore;

  constructor(
    private readonly workspace: Workspace,
    private readonly name: string,
  ) {
    this.#store = workspace.state({ name, purpose: 'timeline' });
  }

  async read(): Promise<RunEntry[]> {
    const over = new Set<string>();
    const entries = await this.#load();
    for (const { start } of entries.filter(({ status }) => status === 'running')) {
      const unlock = await this.#lockOf(start);
      await unlock?.();
      if (unlock) over.add(start);
    }
    // A run may have ended by itself since the log was read.
    return (over.size > 0 ? await this.#load() : entries).map(({ start, ...entry }) =>
      entry.status === 'running' && over.has(start) ? { ...entry, status: 'killed' } : entry,
    );
  }

  /** Enters a run as running. */
  async begin(entry: Pick<RunEntry, 'id' | 'command' | 'startedAt'>): Promise<OpenEntry> {
    const { id, command, startedAt } = entry;
    const first: StoredEntry = { id, command, status: 'running', startedAt, start: id };
    const unlock = await this.#lockOf(id);
    try {
      await this.#put(first);
    } catch (error) {
      await unlock?.();
      throw error;
    }
    return {
      conclude: (result) => this.#put({ ...first, ...outcomeOf(result) }),
      close: async () => unlock?.(),
    };
  }

  #lockOf(start: string) {
    return this.workspace.lock(`\0run ${start}`);
  }

  async #put(entry: StoredEntry): Promise<void> {
    const unlock = await this.#takeTurn();
    try {
      // A damaged log is only a loss of history, and would otherwise stop every later run from being entered.
      const entries = await this.#load(true);
      const at = entries.findIndex(({ start }) => start === entry.start);
      const runs = (at < 0 ? [entry, ...entries] : entries.with(at, entry)).slice(0, KEPT_RUNS);
      const text = JSON.stringify({ version: FORMAT_VERSION, runs }, undefined, 1);
      await this.#store.save(text, { id: 'none', offset: 0, bytes: new Uint8Array(0) });
    } finally {
      await unlock();
    }
  }

  async #takeTurn(): Promise<() => Promise<void>> {
    for (let tries = 0; tries < TURN.tries; tries++) {
      const unlock = await this.workspace.lock(`\0runs of ${this.name}`);
      if (unlock) return unlock;
      await setTimeout(TURN.pauseMs);
    }
    throw new RowmillError('ALREADY_RUNNING', 'another process is writing the record of runs');
  }

  async #load(mayBeDamaged = false): Promise<StoredEntry[]> {
    const stored = await this.#store.load();
    if (!stored) return [];
    const { version, runs } = parsed(stored.head);
    if (version === FORMAT_VERSION && Array.isArray(runs) && runs.every(Boolean))
      return runs as StoredEntry[];
    const isLater = typeof version === 'number' && version > FORMAT_VERSION;
    if (mayBeDamaged && !isLater) return [];
    const why = isLater ? 'needs another release of Rowmill' : 'is damaged. The next run starts it afresh.';
    throw new RowmillError('STATE_INVALID', `the record of runs ${why}`, { file: this.#store.name });
  }
}

function parsed(text: string): { version?: unknown; runs?: unknown } {
  try {
    return (JSON.parse(text) as object | null) ?? {};
  } catch {
    return {};
  }
}

/** A result has been redacted, but what a bug threw has not, so none of its text is kept. */
function outcomeOf(result?: RunResult): Partial<RunEntry> {
  if (!result) return { status: 'failed' };
  const { status, rows, run, raised, reads } = result;
  const files = [...reads.values()].reduce((sum, read) => sum + (read.files?.length ?? 0), 0);
  const error = isFailure(raised)
    ? { code: raised.code, message: withoutPasswords(raised.message).slice(0, LONGEST_MESSAGE) }
    : undefined;
  return { status, ...(run && { id: run.id, seconds: run.seconds }), rows, files: files || undefined, error };
}
