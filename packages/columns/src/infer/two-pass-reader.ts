import type { Schema } from 'apache-arrow';
import {
  type Batch,
  type ByteSource,
  isFailure,
  type ReadContext,
  RowmillError,
  type TabularReader,
} from '@rowmill/core';
import type { Profile, ReadPlan } from '@rowmill/core/advanced';
import { leavesOf } from '../arrow/leaves.js';
import { fieldsOf } from '../arrow/tables.js';
import { schemaDifference } from '../arrow/type-names.js';
import { PROBLEMS_COLUMN } from '../mended/row-note.js';
import { mergeColumns, type TableEvidence } from './merge-columns.js';
import { mayBeRespelled } from './respelled.js';
import { plansFor, settleColumns } from './settle-columns.js';
import { areSparse } from './sparse-columns.js';

/**
 * A smaller file gains nothing from a speculative schema: it has been read twice before the workers have
 * started.
 */
const FEWEST_BYTES_TO_SPECULATE = 4 * 2 ** 20;

/**
 * A single pass decodes a file in a speculative schema while it profiles every value, so that `TwoPassReader`
 * can check that schema.
 */
export interface SinglePass<Layout> {
  /**
   * Returns the profile that the file would have if it ended with the rows decoded so far. Before any are
   * decoded, it is the profile of a sample of the first rows. Its layout has no count of rows.
   */
  profileSoFar(context: ReadContext): Profile<TableEvidence, Layout>;
  /** Decodes the file by a speculative plan. It may fail in any way if the plan doesn't suit the rows. */
  decode(plan: ReadPlan<Layout>, context: ReadContext): AsyncIterable<Batch>;
}

/**
 * The base class of readers that infer types. A first pass profiles every value to settle the types, and a
 * second decodes. `Layout` is the plain data that the subclass carries from the first pass to the second.
 *
 * If the run can start over, the reader makes a single pass with a speculative schema from the first rows.
 * That schema stands only if all the rows then give the very same plan, so the result is always that of two
 * passes.
 */
export abstract class TwoPassReader<Layout> implements TabularReader {
  abstract profile(input: ByteSource, context: ReadContext): Promise<Profile<TableEvidence, Layout>>;

  protected abstract decode(
    input: ByteSource,
    plan: ReadPlan<Layout>,
    context: ReadContext,
  ): AsyncIterable<Batch>;

  /**
   * Profiles the first rows and prepares a single pass, or returns undefined for a file that needs two
   * passes.
   */
  protected singlePass?(input: ByteSource, context: ReadContext): Promise<SinglePass<Layout> | undefined>;

  async *read(input: ByteSource, context: ReadContext, plan?: ReadPlan): AsyncGenerator<Batch, void, void> {
    const maySpeculate = !plan && context.speculate && input.size >= FEWEST_BYTES_TO_SPECULATE;
    if (maySpeculate) context.workers.expect?.(input.size);
    // A failure in the first rows is ignored here, because the two passes will report it at the right point.
    const single =
      maySpeculate &&
      (await this.singlePass?.(input, context).catch((error: Error) =>
        isFailure(error) ? undefined : Promise.reject(error),
      ));
    const speculative = single && planSoFar(single, quiet(context));
    if (single && speculative) yield* decodeSpeculatively(single, speculative, context);
    else {
      plan ??= (
        await settleColumns([await this.profile(input, context)], context, (_, again, asker) =>
          this.read(input, asker, again),
        )
      )[0];
      yield* this.decode(input, plan as ReadPlan<Layout>, context);
    }
  }
}

/**
 * Makes the error that a single pass throws when its speculative schema proves wrong. The engine then starts
 * over with two passes.
 */
export function wrongSpeculation(): RowmillError {
  return new RowmillError('WRONG_GUESS', "the file's first rows are not like the rest");
}

function quiet(context: ReadContext): ReadContext {
  return { ...context, report: () => undefined, explain: undefined };
}

/**
 * Returns the plan that the rows so far give, or undefined if a column needs a pass of its own before it has
 * a type. A sparse table gets none either, because its limit depends on all its rows.
 */
function planSoFar<Layout>(single: SinglePass<Layout>, context: ReadContext): ReadPlan<Layout> | undefined {
  const profile = single.profileSoFar(context);
  const columns = mergeColumns([profile.evidence], context.declared);
  if (areSparse(columns, [profile.evidence])) return undefined;
  return columns.some((column) => mayBeRespelled(column) || column.field.name === PROBLEMS_COLUMN)
    ? undefined
    : (plansFor(columns, [profile], context)[0] as ReadPlan<Layout>);
}

async function* decodeSpeculatively<Layout>(
  single: SinglePass<Layout>,
  speculative: ReadPlan<Layout>,
  context: ReadContext,
): AsyncGenerator<Batch> {
  const confirm = context.speculate?.();
  const check = (asker: ReadContext) => {
    const plan = planSoFar(single, asker);
    if (!plan || !isSame(plan.schema, speculative.schema)) throw wrongSpeculation();
    if (JSON.stringify(plan.layout) !== JSON.stringify(speculative.layout)) throw wrongSpeculation();
  };
  let [batches, nextCheck] = [0, 4];
  for await (const batch of single.decode(speculative, context)) {
    // Checking at growing intervals finds a wrong schema early, without settling the columns for every batch.
    if (++batches === nextCheck) {
      check(quiet(context));
      nextCheck = Math.ceil(1.5 * nextCheck);
    }
    yield batch;
  }
  check(context);
  confirm?.();
}

/**
 * Compares two schemas, including the spellings and field tags that are in their fields' metadata at any
 * depth.
 */
function isSame(one: Schema, other: Schema): boolean {
  const metadataOf = (schema: Schema) =>
    JSON.stringify(
      fieldsOf(schema)
        .flatMap(leavesOf)
        .map(({ metadata }) => [...metadata]),
    );
  return !schemaDifference(one, other) && metadataOf(one) === metadataOf(other);
}
