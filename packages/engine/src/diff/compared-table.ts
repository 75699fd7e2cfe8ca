import { Schema } from 'apache-arrow';
import { Batch, type Context, Origin, type Sink, type SinkWriter } from '@rowmill/core';
import type { Spool, Workspace } from '@rowmill/core/advanced';
import { SpilledBatch } from '../execute/spill/spilled-batch.js';
import type { BlankRows } from './blank-rows.js';
import type { Shape, Terms } from './column-pairs.js';
import type { TableDiff } from './diff-result.js';
import type { DifferenceRows } from './difference-rows.js';
import type { Both } from './match-rows.js';
import { TableComparison } from './table-comparison.js';

const BYTES_IN_MEMORY = 64 * 2 ** 20;
const NO_PLACE = { origin: new Origin({ place: () => ({}) }) };

/** What the tables of one comparison share. */
export interface Shared {
  readonly workspace: Workspace;
  readonly out?: DifferenceRows;
  readonly isOmitted: (column: string) => boolean;
}

/**
 * Gives one table of a comparison a sink for each side. A's rows wait on disk, since how they are compared depends on
 * B's types. B's writer, which must get at least one batch, compares them as it prepares.
 */
export class ComparedTable {
  result?: TableDiff;
  /** Set once it is known that only one side has the table. */
  onlyIn?: 'a' | 'b';
  /** Set if the blank rows that a side's reader skips may be rows of nulls. */
  blanks?: Both<BlankRows>;
  readonly sinkOfA: Sink;
  readonly sinkOfB = sinkWith((context) => this.#writerOfB(context));

  #shapeOfA: Shape = { schema: new Schema([]) };
  #shapeOfB: Shape = { schema: new Schema([]) };
  #waiting: SpilledBatch[] = [];
  #rejected: SpilledBatch[] = [];
  #spools: { a?: Promise<Spool>; b?: Promise<Spool> } = {};

  constructor(
    readonly name: string,
    private readonly terms: Terms,
    private readonly shared: Shared,
  ) {
    this.sinkOfA = { ...sinkWith(() => this.#writerOfA()), removesAbsent: terms.removesAbsent };
  }

  /** Whether A has given any columns. A run leaves the sink as it was for a source that gives none. */
  get hasColumns(): boolean {
    return this.#shapeOfA.schema.fields.length > 0;
  }

  #writerOfA(): SinkWriter {
    const spill = async (batch: Batch, among: SpilledBatch[]) => {
      if (batch.numRows === 0) return;
      // Only an origin with the source's own text is worth keeping.
      const read = batch.origin?.rows.text ? batch : new Batch(batch.table, NO_PLACE);
      const spool = await this.#spool('a');
      among.push(await SpilledBatch.spill({ read, good: read, rejected: [] }, 0, false, spool));
    };
    return {
      write: (batch) => {
        if (this.#waiting.length === 0) this.#shapeOfA = shapeOf(batch);
        return spill(batch, this.#waiting);
      },
      keep: (batch) => spill(batch, this.#rejected),
      commit: () => this.#close('a'),
      abort: () => this.#close('a'),
    };
  }

  #writerOfB({ signal }: Context): SinkWriter {
    let comparison: TableComparison | undefined;
    const start = async (b: Shape) => {
      const a = this.#shapeOfA;
      this.#shapeOfB = b;
      // A file with no rows may have no columns either, and is then like any other table with no rows.
      const shapes = { a: this.hasColumns ? a : b, b: b.schema.fields.length > 0 ? b : a };
      const room = { spool: await this.#spool('b'), signal, bytes: BYTES_IN_MEMORY };
      return new TableComparison(shapes, this.terms, room);
    };
    return {
      write: async (batch) => (comparison ??= await start(shapeOf(batch))).add('b', batch),
      prepare: async () => {
        await this.#compare(comparison as TableComparison);
        comparison = undefined;
      },
      commit: () => this.#close('b'),
      abort: () => this.#close('b'),
    };
  }

  async #compare(comparison: TableComparison): Promise<void> {
    const { name, onlyIn, blanks } = this;
    const { out, isOmitted } = this.shared;
    for (const spilled of this.#waiting.splice(0))
      await comparison.add('a', (await spilled.load()).good as Batch);
    for (const batch of blanks?.a.beside(blanks.b, this.#shapeOfA.schema) ?? [])
      await comparison.add('a', batch);
    for (const batch of blanks?.b.beside(blanks.a, this.#shapeOfB.schema) ?? [])
      await comparison.add('b', batch);
    for (const spilled of this.#rejected.splice(0))
      comparison.addRejected((await spilled.load()).good as Batch);
    await this.#close('a');
    const result = await comparison.finish({
      differences: async (some) => out?.add(name, comparison.columns, some),
      isOmitted,
    });
    await this.#close('b');
    this.result = onlyIn ? { ...result, isSame: false, onlyIn } : result;
  }

  #spool(side: 'a' | 'b'): Promise<Spool> {
    return (this.#spools[side] ??= this.shared.workspace.spool());
  }

  async #close(side: 'a' | 'b'): Promise<void> {
    const spool = this.#spools[side];
    this.#spools[side] = undefined;
    await (await spool?.catch(() => undefined))?.close();
  }
}

function sinkWith(writerFor: (context: Context) => SinkWriter): Sink {
  return {
    open: (_, context) => Promise.resolve(writerFor(context)),
    wants: { sourceText: true },
    leavesNoTrace: () => Promise.resolve(true),
  };
}

function shapeOf({ schema, origin, numRows }: Batch): Shape {
  if (numRows > 0 && origin?.place(0).cell !== undefined) return { schema, format: 'workbook' };
  const { isText, isJson } = origin?.rows.hints ?? {};
  return { schema, format: isJson ? 'json' : isText ? 'text' : undefined };
}
