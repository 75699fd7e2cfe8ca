import type { Batch, ByteSource, Profile, ReadContext, ReadPlan, TabularReader } from '@rowmill/core';
import { settleColumns, type TableEvidence } from './settle-columns.js';

/** A reader that looks at every value to settle the types, and then decodes. `Layout` is its own plain data. */
export abstract class TwoPassReader<Layout> implements TabularReader {
  abstract profile(input: ByteSource, context: ReadContext): Promise<Profile<TableEvidence, Layout>>;

  protected abstract decode(
    input: ByteSource,
    plan: ReadPlan<Layout>,
    context: ReadContext,
  ): AsyncIterable<Batch>;

  async *read(input: ByteSource, context: ReadContext, plan?: ReadPlan): AsyncGenerator<Batch> {
    plan ??= settleColumns([await this.profile(input, context)], context)[0];
    yield* this.decode(input, plan as ReadPlan<Layout>, context);
  }
}
