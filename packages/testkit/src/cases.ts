import assert from 'node:assert/strict';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { Table } from 'apache-arrow';
import { Batch, type Processor, RowmillError, type Sink, type Source } from '@rowmill/core';
import { MemorySink, Pipeline, type PipelineOptions, type RunOptions, type RunResult } from '@rowmill/engine';
import { LocalWorkspace } from '@rowmill/files';

/** Give each to `test`, from jest or node:test. */
export interface Case {
  readonly name: string;
  readonly run: () => Promise<void>;
}

export type Maybe<Value> = Value | Promise<Value>;

/** Each case gets an empty folder, which is removed after it. */
export function casesOf(kind: string, cases: Record<string, (folder: string) => Promise<void>>): Case[] {
  return Object.entries(cases).map(([name, work]) => ({
    name: `${kind} ${name}`,
    async run() {
      const folder = await mkdtemp(path.join(tmpdir(), 'rowmill-testkit-'));
      await work(folder).finally(() => rm(folder, { recursive: true, force: true }));
    },
  }));
}

export function sourceOf(table: Table): Source {
  return {
    resumes: true,
    async *read() {
      yield await Promise.resolve(new Batch(table));
    },
  };
}

export async function succeed(pipeline: PipelineOptions, options?: RunOptions): Promise<RunResult> {
  const result = await new Pipeline(pipeline).run(options);
  if (result.raised) throw result.raised;
  return result;
}

export async function rowsIn(source: Source, options?: RunOptions): Promise<Table> {
  const sink = new MemorySink();
  await succeed({ source, sink }, options);
  return sink.table;
}

/** Fails the run at the first batch that goes past so many rows. */
export function failingAfter(rows: number): Processor {
  return {
    process(batch) {
      if ((rows -= batch.numRows) < 0) throw new RowmillError('PLANNED_FAILURE', 'the test stops here');
      return batch;
    },
  };
}

export async function assertFails(
  code: string,
  pipeline: PipelineOptions,
  options?: RunOptions,
): Promise<void> {
  const { raised } = await new Pipeline(pipeline).run(options);
  assert.equal((raised as RowmillError | undefined)?.code, code, raised?.message);
}

/** Stops a checkpointed run twice, and then lets it finish. */
export async function resumeTwice(source: Source, sink: Sink, folder: string): Promise<void> {
  const settings = {
    name: 'conformance',
    checkpoint: true,
    workspace: new LocalWorkspace(folder),
    batchSize: 7,
    source,
    sink,
  };
  for (const rows of [15, 30])
    await assertFails('PLANNED_FAILURE', { ...settings, processors: [failingAfter(rows)] });
  await succeed(settings);
}
