import { describe, expect, test } from '@jest/globals';
import { Int32, Int64, Utf8 } from 'apache-arrow';
import { filter, toRecords } from '@rowmill/columns';
import { Batch, RowmillError } from '@rowmill/core';
import { Pipeline } from '@rowmill/engine';
import fc from 'fast-check';
import { makeTable } from '../../../test/support/arrow';
import { holds, sourceOf } from '../../../test/support/runs';

const numbers = (...values) => makeTable(['n', new Int32(), values]);
const failure = (code) => new RowmillError(code, `it was ${code}`);
const throwing = (error) => () => Promise.reject(error);
const never = () => new Promise(() => {});
const odd = {
  process: (batch) =>
    filter(
      batch,
      Uint8Array.from(toRecords(batch.table), ({ n }) => n % 2),
    ),
};

/** Runs a pipeline into a sink that notes its calls. `steps` replaces what some of them do. */
async function run({ steps = {}, run: runOptions, ...options }) {
  const [calls, values, logged] = [[], [], []];
  const step =
    (name) =>
    async (batch, ...rest) => {
      calls.push(name);
      if (name === 'write') values.push(...toRecords(batch.table).map(({ n }) => n));
      await steps[name]?.(batch, ...rest);
    };
  const sink = {
    async open(schema, context) {
      await step('open')();
      return {
        write: (batch) => step('write')(batch, context),
        prepare: step('prepare'),
        commit: step('commit'),
        abort: step('abort'),
      };
    },
  };
  const logger = { log: (level, message) => logged.push(`${level} ${message}`) };
  const outcome = await new Pipeline({
    source: sourceOf(numbers(1, 2), numbers(3)),
    sink,
    logger,
    ...options,
  })
    .run(runOptions)
    .then(
      (result) => ({ result, messages: result.validation.messages }),
      (thrown) => ({ thrown }),
    );
  return { ...outcome, calls, values, logged };
}

test('a run writes in order, prepares, commits, and accounts for its rows', async () => {
  const { result, calls, values } = await run({ processors: [odd] });
  expect([calls, values]).toEqual([
    ['open', 'write', 'write', 'prepare', 'commit'],
    [1, 3],
  ]);
  const rows = { read: 3, written: 2, filtered: 1, rejected: 0 };
  expect(JSON.parse(JSON.stringify(result))).toEqual({
    status: 'success',
    run: { id: expect.any(String), startedAt: expect.any(String), seconds: expect.any(Number) },
    rows,
    tables: { rows: { rows } },
    counts: { info: 0, warning: 0, error: 0, critical: 0 },
    messages: [],
  });
});

test("the rows add up, and don't depend on the batch size", async () => {
  const batches = fc.array(fc.array(fc.nat(9), { maxLength: 6 }), { minLength: 1, maxLength: 4 });
  await holds(
    fc.asyncProperty(
      batches,
      fc.integer({ min: 1, max: 7 }),
      fc.option(fc.nat(20), { nil: undefined }),
      async (all, batchSize, maxRecords) => {
        const source = sourceOf(...all.map((values) => numbers(...values)));
        const steps = { write: (batch) => expect(batch.numRows).toBeLessThanOrEqual(batchSize) };
        const { result, values } = await run({
          source,
          processors: [odd],
          batchSize,
          steps,
          run: { maxRecords },
        });
        const read = all.flat().slice(0, maxRecords);
        expect(values).toEqual(read.filter((n) => n % 2));
        expect(result.rows).toEqual({
          read: read.length,
          written: values.length,
          filtered: read.length - values.length,
          rejected: 0,
        });
      },
    ),
  );
});

describe('the schema', () => {
  test('with no batch the sink is untouched; with an empty one it is committed', async () => {
    const none = await run({ source: sourceOf() });
    expect([none.calls, none.result.isSuccess, none.messages[0].code]).toEqual([[], true, 'EMPTY_SOURCE']);
    expect((await run({ source: sourceOf(numbers()) })).calls).toEqual([
      'open',
      'write',
      'prepare',
      'commit',
    ]);
  });

  test.each([
    ['type', makeTable(['n', new Int64(), [1n]])],
    ['name', makeTable(['m', new Int32(), [1]])],
    ['nullability', makeTable(['n', new Int32(), [1], false])],
  ])(
    'is fixed by the first batch, even an empty one: another %s never reaches the sink',
    async (_, other) => {
      const { calls, messages } = await run({ source: sourceOf(numbers(), other) });
      expect([calls, messages[0].code]).toEqual([['open', 'write', 'abort'], 'SCHEMA_MISMATCH']);
    },
  );

  test('must not name two columns alike', async () => {
    const { calls, messages } = await run({
      source: sourceOf(makeTable(['n', new Int32(), [1]], ['n', new Utf8(), ['a']])),
    });
    expect([calls, messages[0].code]).toEqual([[], 'SCHEMA_MISMATCH']);
  });
});

describe('a rejected row', () => {
  test('is placed in the source after a filter and a fresh batch', async () => {
    const fresh = { process: (batch) => new Batch(batch.table) };
    const write = (batch, context) =>
      context.reject(batch, 1, { code: 'SINK_REJECTED', column: 'n', message: 'no' });
    const { result, messages, calls } = await run({
      source: sourceOf(numbers(2, 1, 4, 3)),
      processors: [odd, fresh],
      steps: { write },
    });
    expect(messages).toMatchObject([
      { severity: 'error', code: 'SINK_REJECTED', table: 'rows', column: 'n', row: 4 },
    ]);
    expect([result.rows.written, result.rows.rejected, calls.at(-1)]).toEqual([0, 1, 'abort']);
  });

  test('fails the run with all its reasons, and only the first in source order does', async () => {
    const source = {
      async *read(context) {
        const batch = new Batch(numbers(1, 2, 3));
        for (const [index, code] of [
          [2, 'LATE'],
          [1, 'FIRST'],
          [1, 'SECOND'],
        ])
          context.reject(batch, index, { code, message: '' });
        yield batch;
      },
    };
    for (const batchSize of [1, 10]) {
      const { messages, values } = await run({ source, batchSize });
      expect([messages.map(({ code, row }) => `${code} ${row}`), values.includes(2)]).toEqual([
        ['FIRST 2', 'SECOND 2'],
        false,
      ]);
    }
  });
});

describe('failures', () => {
  test.each([
    ['open', ['open']],
    ['write', ['open', 'write', 'abort']],
    ['prepare', ['open', 'write', 'write', 'prepare', 'abort']],
    ['commit', ['open', 'write', 'write', 'prepare', 'commit', 'abort']],
  ])('in %s give a result with nothing written', async (step, expected) => {
    const error = failure('WRITE_FAILED');
    const { result, calls, messages } = await run({ steps: { [step]: throwing(error) } });
    expect([calls, result.status, result.rows.written]).toEqual([expected, 'failed', 0]);
    expect(result.raised).toBe(error);
    expect(messages).toMatchObject([{ severity: 'critical', code: 'WRITE_FAILED' }]);
    expect(Object.keys(result.toJSON())).not.toContain('raised');
  });

  test('a bug rejects, after the abort', async () => {
    const bug = new TypeError('oops');
    const { thrown, calls } = await run({
      processors: [{ process: (batch) => (batch.numRows === 1 ? Promise.reject(bug) : batch) }],
    });
    expect(thrown).toBe(bug);
    expect(calls).toEqual(['open', 'write', 'abort']);
  });

  test.each([
    ['adds rows', () => new Batch(numbers(1, 2, 3, 4))],
    ['gives no batch', () => undefined],
  ])('a processor that %s is a bug', async (_, process) => {
    expect((await run({ processors: [{ process }] })).thrown.message).toContain('a processor');
  });

  const failsToClose = {
    read: () => ({
      [Symbol.asyncIterator]: () => ({
        next: async () => ({ value: new Batch(numbers(1)) }),
        return: throwing(new Error('source')),
      }),
    }),
  };

  test('every cleanup is tried, and their errors are logged beside an execution error', async () => {
    const steps = { write: throwing(failure('WRITE_FAILED')), abort: throwing(new Error('sink')) };
    const { result, logged } = await run({ source: failsToClose, steps });
    expect([result.raised.code, logged]).toEqual([
      'WRITE_FAILED',
      ['error cleaning up failed: source', 'error cleaning up failed: sink'],
    ]);
  });

  test('after a clean run, the first cleanup error fails it', async () => {
    const { result, calls } = await run({ source: failsToClose, run: { maxRecords: 1 } });
    expect([result.raised.code, calls]).toEqual(['CLEANUP_FAILED', ['open', 'write', 'abort']]);
  });
});

describe('cancellation', () => {
  const cancelledIn = (step, then = () => {}) => {
    const controller = new AbortController();
    return run({ steps: { [step]: () => (controller.abort(), then()) }, run: { signal: controller.signal } });
  };

  test.each(['open', 'write', 'prepare'])('during %s aborts', async (step) => {
    const { result, calls } = await cancelledIn(step);
    expect([result.raised.code, calls.slice(-2)]).toEqual(['CANCELLED', [step, 'abort']]);
  });

  test('during the commit is too late', async () => {
    expect((await cancelledIn('commit')).result.rows.written).toBe(3);
  });

  test('beforehand opens nothing', async () => {
    const { result, calls } = await run({
      source: { read: () => expect(true).toBe(false) },
      run: { signal: AbortSignal.abort() },
    });
    expect([result.raised.code, calls]).toEqual(['CANCELLED', []]);
  });

  test("doesn't wait for ever on a component that ignores it", async () => {
    const { result, calls } = await cancelledIn('write', never);
    expect([result.raised.code, calls.at(-1)]).toEqual(['CANCELLED', 'abort']);
  });

  test('stops a source that never waits', async () => {
    let isClosed = false;
    const source = {
      async *read() {
        try {
          for (;;) yield new Batch(numbers(1));
        } finally {
          isClosed = true;
        }
      },
    };
    const { result } = await run({ source, run: { signal: AbortSignal.timeout(20) } });
    expect([result.raised.code, isClosed]).toEqual(['CANCELLED', true]);
  });
});

describe('the worker pool', () => {
  const module = `data:text/javascript,${encodeURIComponent(`import { threadId } from 'node:worker_threads';
    export const where = (bytes) => ({ threadId, bytes });
    export const fail = () => { throw Object.assign(new Error('no'), { code: 'MALFORMED_FILE', line: 3 }); };`)}`;
  const withPool = (use) =>
    run({ threads: 1, steps: { write: (_, { workers }) => use(workers) }, source: sourceOf(numbers(1)) });

  test('starts no thread for a small run, and moves buffers for a large one', async () => {
    const [small, large] = [new Uint8Array(1000), new Uint8Array(5e6)];
    const seen = [];
    await withPool(async (workers) => {
      for (const bytes of [small, large]) seen.push(await workers.run({ module, name: 'where' }, bytes));
    });
    expect(seen.map(({ threadId, bytes }) => [threadId > 0, bytes.length])).toEqual([
      [false, 1000],
      [true, 5e6],
    ]);
    expect(large.length).toBe(0);
  });

  test('has the calling thread take the tasks that the workers have no room for', async () => {
    let seen;
    await withPool(async (workers) => {
      const inputs = [5e6, 1, 2, 3, 4, 5].map((length) => new Uint8Array(length));
      seen = await Promise.all(inputs.map((bytes) => workers.run({ module, name: 'where' }, bytes)));
    });
    expect(seen.map(({ bytes }) => bytes.length)).toEqual([5e6, 1, 2, 3, 4, 5]);
    expect(seen.slice(0, 2).map(({ threadId }) => threadId > 0)).toEqual([true, false]);
  });

  test('fails the tasks that are still waiting when the run ends', async () => {
    let outcomes;
    await withPool(async (workers) => {
      outcomes = Promise.allSettled(
        [1, 2, 3].map(() => workers.run({ module, name: 'where' }, new Uint8Array(5e6))),
      );
      await workers.close();
    });
    expect((await outcomes).slice(1).map(({ reason }) => reason.message)).toEqual(
      Array(2).fill('the run that this pool belongs to is over'),
    );
  });

  test("keeps an error's code and place across threads", async () => {
    const { messages } = await withPool((workers) =>
      workers.run({ module, name: 'fail' }, new Uint8Array(5e6)),
    );
    expect(messages).toMatchObject([{ code: 'MALFORMED_FILE', line: 3, message: 'no' }]);
  });
});
