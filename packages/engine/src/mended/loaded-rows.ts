import { hash } from 'node:crypto';
import { type Batch, type Context, RowmillError } from '@rowmill/core';
import { counted, type Mending } from '@rowmill/core/advanced';

const ALREADY_LOADED = {
  severity: 'warning',
  code: 'ALREADY_LOADED',
  message: 'this row has been mended and loaded before, so it is skipped',
} as const;

/** Names the rows of a run's mended files, and keeps any of them from being loaded twice. */
export class LoadedRows {
  /** The refs that earlier runs loaded. */
  before: ReadonlySet<string> = new Set();
  #isRead = false;
  #hasClaimed = false;
  /** How often each ref has come, by file. */
  readonly #counts = new Map<string, number>();
  readonly #passed = new Set<string>();
  /** The places of the rows that have passed since the last claim, by their refs. */
  readonly #unclaimed = new Map<string, { file?: string; line?: number; row?: number }>();

  constructor(
    private readonly mending: Mending | undefined,
    private readonly context: Context,
  ) {}

  async read(): Promise<void> {
    if (!this.#isRead && this.mending) this.before = await this.mending.loaded();
    this.#isRead = true;
  }

  /** Returns a row's ref. A row that someone has copied has its note too, so each later copy gets a ref of its own. */
  refOf(file: string | undefined, ref: string): string {
    const count = this.#counts.get(`${ref} ${file}`) ?? 0;
    this.#counts.set(`${ref} ${file}`, count + 1);
    return count === 0 ? ref : refFrom([ref, count]);
  }

  /** Warns of a row that an earlier run loaded, even if this copy of it is bad. */
  warnOf(batch: Batch, row: number, ref: string): void {
    if (this.before.has(ref)) this.context.reject(batch, row, ALREADY_LOADED);
  }

  /** Returns whether a good row is to be loaded. */
  admits(batch: Batch, row: number, ref: string, context: Context): boolean {
    if (this.#passed.has(ref)) context.reject(batch, row, ALREADY_LOADED);
    if (this.#passed.has(ref) || this.before.has(ref)) return false;
    this.#passed.add(ref);
    const { file, line, row: number } = batch.origin?.place(row) ?? {};
    this.#unclaimed.set(ref, { file, line, row: number });
    return true;
  }

  /**
   * Records the rows that are about to be committed, and fails with `MAYBE_LOADED` if another run got to any first.
   * @param isForced The user has said that the sink lacks them.
   */
  async claim(rejected: ReadonlySet<string>, isForced = false): Promise<void> {
    const places = new Map([...this.#unclaimed].filter(([ref]) => !rejected.has(ref)));
    this.#unclaimed.clear();
    if (!this.mending || places.size === 0) return;
    this.#hasClaimed = true;
    const taken = await this.mending.claim([...places.keys()], this.context.run.id);
    if (taken.length === 0 || isForced) return;
    const which = taken.length > 1 ? `this row and ${counted(taken.length - 1, 'other')}` : 'this row';
    const message = `another run may have loaded ${which}: it is doing so now, or was stopped as it committed. Take out of the file any rows that the sink has. If it has none of them, run with --restart.`;
    throw new RowmillError('MAYBE_LOADED', message, places.get(taken[0]));
  }

  /** Ends the claims of a run that is known to have committed nothing. */
  async release(): Promise<void> {
    if (this.#hasClaimed) await this.mending?.finish(new Set(), new Set(), this.context.run.id);
  }

  /** The run's id, if it has claims to end. */
  get claimant(): string | undefined {
    return this.#hasClaimed ? this.context.run.id : undefined;
  }
}

/** Makes a ref for a row that has none of its own, from what will be the same when its file is sent again. */
export function refFrom(facts: readonly unknown[]): string {
  return hash('sha256', JSON.stringify(facts)).slice(0, 14);
}
