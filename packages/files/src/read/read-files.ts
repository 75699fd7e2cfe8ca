import { packSchema, unpackSchema } from '@rowmill/columns/internal';
import type { Batch, ReadContext, TabularReader } from '@rowmill/core';
import { type Checkpoint, jsonNote, type ReadPlan } from '@rowmill/core/advanced';
import type { InputFile } from './input-file.js';
import { type Open, OpenFiles } from './open-files.js';
import { columnsOfAll, type FileProfile, profileFile, plansOf } from './plan-files.js';
import { readFile, withOldRows } from './read-file.js';
import { widen } from './shared-columns.js';

/** Reads some files as one table, and closes them however the reading ends. */
export async function* readFiles(
  inputs: readonly InputFile[],
  open: Open,
  reader: TabularReader,
  context: ReadContext,
): AsyncGenerator<Batch, void> {
  const files = new OpenFiles(open, reader, context);
  let hasFailed = false;
  try {
    const plans = await notedPlans(context, () =>
      planAll(inputs, files, reader, { ...context, checkpoint: undefined }),
    );
    const shared = columnsOfAll(inputs, plans, context);
    let { maxRecords = Infinity } = context;
    for (const [at, input] of inputs.entries()) {
      if (at < ((context.checkpoint?.from as Start | undefined)?.file ?? 0)) continue;
      const checkpoint = context.checkpoint && withinFile(at, context.checkpoint);
      const own = { ...forFile(at, inputs.length, context), maxRecords, checkpoint };
      const plan = reader.profile && plans[at];
      for await (const batch of readFile(input, await files.open(input), reader, own, plan)) {
        maxRecords -= batch.numRows;
        checkpoint?.beforeBatch();
        yield widen(batch, shared, context);
      }
    }
    await files.assertUnchanged();
  } catch (error) {
    hasFailed = true;
    // A file that is still being written looks damaged, and that is the likelier cause.
    await files.assertUnchanged();
    throw error;
  } finally {
    await files.close().catch((error: Error) => {
      if (!hasFailed) throw error;
      context.logger.log('error', `cleaning up failed: ${error.message}`);
    });
  }
}

interface Start {
  readonly file: number;
  /** The reader's own offset within that file. */
  readonly within?: unknown;
}

/**
 * Gives the checkpoint for one file's reader. If the reader marks no offset, its rows are counted from the start of the
 * file.
 */
function withinFile(file: number, whole: Checkpoint): Checkpoint & { beforeBatch(): void } {
  const from = whole.from as Start | undefined;
  let isMarked = false;
  const mark: Checkpoint['mark'] = (after) => {
    isMarked = true;
    whole.mark((rows) => {
      const { start, skip } = after(rows);
      return { start: { file, within: start }, skip };
    });
  };
  const beforeBatch = () => void (isMarked || mark((skip) => ({ skip })));
  return { from: from?.file === file ? from.within : undefined, mark, beforeBatch };
}

/**
 * Gives the plans that a checkpoint has saved, or else makes and saves them. A resumed run so keeps the first run's
 * types.
 */
async function notedPlans(
  { notes: notesFor }: ReadContext,
  make: () => Promise<ReadPlan[]>,
): Promise<ReadPlan[]> {
  const [schemas, layouts] = [notesFor?.('schemas'), notesFor?.('layouts')];
  if (schemas?.saved.length) {
    return schemas.saved.map((packed, at) => ({
      schema: unpackSchema(packed),
      layout: JSON.parse(new TextDecoder().decode(layouts?.saved[at])) as unknown,
    }));
  }
  const plans = await make();
  for (const { schema, layout = null } of plans) {
    schemas?.add(packSchema(schema));
    layouts?.add(jsonNote(layout));
  }
  return plans;
}

/**
 * Plans every file before any row is yielded. A lone file needs no profile if it has types of its own, or may use a
 * speculative schema.
 */
async function planAll(
  inputs: readonly InputFile[],
  files: OpenFiles,
  reader: TabularReader,
  context: ReadContext,
): Promise<ReadPlan[]> {
  if (inputs.length === 1 && (!reader.profile || context.speculate)) return [];
  const profiles: FileProfile[] = [];
  for (const [at, input] of inputs.entries()) {
    context.signal.throwIfAborted();
    context.record?.({ files: [input.path] });
    const own = withOldRows(input, forFile(at, inputs.length, context));
    profiles.push(await profileFile(await files.open(input), reader, own));
  }
  return plansOf(profiles, context, async function* (at, plan, asker) {
    yield* reader.read(await files.open(inputs[at]), asker, plan);
  });
}

function forFile(at: number, count: number, context: ReadContext): ReadContext {
  return {
    ...context,
    progress: ({ phase, fraction = 0 }) => context.progress({ phase, fraction: (at + fraction) / count }),
  };
}
