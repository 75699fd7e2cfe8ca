import { type RowRecord, slice, toRecords } from '@rowmill/columns';
import type { Batch, Sink } from '@rowmill/core';
import type { RunResult } from './run-result.js';

/** Records are made this many at a time, so that most are collected while they are young. */
const RECORDS_AT_ONCE = 2048;

/**
 * What `Pipeline.rows` and `Pipeline.batches` give: one run, which goes as fast as its items are taken. It begins with
 * the loop, and commits when the loop asks for more after the last item. Leaving the loop early cancels it.
 */
export interface RunStream<Item> extends AsyncIterable<Item> {
  /** The run's result, once the loop has ended in any way. Before that, reading it throws. */
  readonly result: RunResult;
}

/** Runs a pipeline into the given sink. */
type Start = (sink: Sink, signal: AbortSignal) => Promise<RunResult>;

export function streamBatches(start: Start, signal?: AbortSignal): RunStream<Batch> {
  return streamOf(start, signal, (batch) => [[batch]]);
}

export function streamRows(start: Start, signal?: AbortSignal): RunStream<RowRecord> {
  return streamOf(start, signal, function* (batch) {
    for (let first = 0; first < batch.numRows; first += RECORDS_AT_ONCE)
      yield toRecords(slice(batch, first, Math.min(first + RECORDS_AT_ONCE, batch.numRows)).table);
  });
}

function streamOf<Item>(
  start: Start,
  signal: AbortSignal | undefined,
  groupsOf: (batch: Batch) => Iterable<Item[]>,
): RunStream<Item> {
  let result: RunResult | undefined;
  let isBegun = false;
  const leaving = new AbortController();

  async function* groups(): AsyncGenerator<Item[], void> {
    const sink = new HandOver();
    const run = start(sink, signal ? AbortSignal.any([signal, leaving.signal]) : leaving.signal);
    const end = () => sink.end();
    void run.then(end, end);
    try {
      for (let batch; (batch = await sink.take());) yield* groupsOf(batch);
    } finally {
      leaving.abort();
      result = await run;
    }
    if (result.raised) throw result.raised;
  }

  return {
    get result() {
      if (!result) throw new Error('there is no result until the loop has ended');
      return result;
    },
    [Symbol.asyncIterator]() {
      if (isBegun)
        throw new Error('these rows can be read only once. Call rows() or batches() for another run.');
      isBegun = true;
      return flatten(groups(), () => leaving.abort(), signal);
    },
  };
}

/** A sink whose `write` resolves only when the next batch is asked for, so the run never commits ahead of its reader. */
class HandOver implements Sink {
  readonly mode = 'append';
  readonly resumes = "rows that a loop has taken can't be taken back";
  #give?: (batch: Batch | undefined) => void;
  #release?: () => void;
  #isOver = false;

  open: Sink['open'] = (_, { signal }) => {
    signal.addEventListener('abort', () => this.#release?.());
    const nothing = () => Promise.resolve();
    const write = async (batch: Batch) => {
      if (batch.numRows === 0) return;
      await new Promise<void>((release) => {
        this.#release = release;
        this.#give?.(batch);
      });
      signal.throwIfAborted();
    };
    return Promise.resolve({ write, commit: nothing, abort: nothing });
  };

  /** Lets the run go on, and resolves to its next batch, or to undefined when it is over. */
  take(): Promise<Batch | undefined> {
    this.#release?.();
    return new Promise((give) => (this.#isOver ? give(undefined) : (this.#give = give)));
  }

  end(): void {
    this.#isOver = true;
    this.#give?.(undefined);
  }
}

/** Gives the items of each group in turn. An async generator would take several times as long for each. */
function flatten<Item>(
  groups: AsyncGenerator<Item[], void>,
  leave: () => void,
  signal?: AbortSignal,
): AsyncIterator<Item> {
  let [items, at]: [Item[], number] = [[], 0];
  let refilling: Promise<boolean> | undefined;
  const refill = async () => {
    const { done, value } = await groups.next().finally(() => (refilling = undefined));
    [items, at] = [value ?? [], 0];
    return !done;
  };
  const next = (): Promise<IteratorResult<Item>> =>
    at < items.length && !signal?.aborted
      ? Promise.resolve({ done: false, value: items[at++] })
      : (refilling ??= refill()).then((hasMore) => (hasMore ? next() : { done: true, value: undefined }));
  return {
    next,
    async return() {
      items = [];
      // A generator's `return` waits for any `next` that is pending, which a stalled source would never end.
      leave();
      await groups.return();
      return { done: true, value: undefined };
    },
  };
}
