import { fieldsOf, projectTable, slice } from '@rowmill/columns';
import { addedFrom, adoptBatch, withAddedFrom } from '@rowmill/columns/internal';
import { Batch, type OpenFile, Origin, type ReadContext, type TabularReader } from '@rowmill/core';
import type { ReadPlan } from '@rowmill/core/advanced';
import { inFile } from '../errors.js';
import { type InputFile, withPartition } from './input-file.js';

/** Yields the rows that a run takes from one open file, with its partition's columns. */
export async function* readFile(
  input: InputFile,
  file: OpenFile,
  reader: TabularReader,
  context: ReadContext,
  plan?: ReadPlan,
): AsyncGenerator<Batch> {
  const read = (own: ReadContext) => reader.read(file, own, plan);
  context.record?.({ files: [input.path] });
  context.logger.log('info', `reading ${input.path}`);
  try {
    for await (const batch of input.oldRows ? newRows(input, read, context) : read(context))
      yield withPartition(asData(adoptBatch(batch)), input);
  } catch (error) {
    throw inFile(error, file.name);
  }
}

/** A file may keep the tags of the `add_columns` that wrote it. To this run, such a column is data like any other. */
function asData(batch: Batch): Batch {
  const fields = fieldsOf(batch.schema);
  if (!fields.some(addedFrom)) return batch;
  const plain = fields.map((field) => withAddedFrom(field, undefined));
  return batch.withTable(projectTable(batch.table, [...fields.keys()], plain));
}

/** Gives a reader's context for a file that has grown. The run's limit counts only the new rows. */
export function withOldRows({ oldRows = 0 }: InputFile, context: ReadContext): ReadContext {
  const { maxRecords } = context;
  return maxRecords === undefined ? context : { ...context, maxRecords: maxRecords + oldRows };
}

/**
 * Has the reader go through the whole file, so that the new rows get their true places. The old rows are dropped, with
 * whatever it says about each of them.
 */
async function* newRows(
  input: InputFile,
  read: (context: ReadContext) => AsyncIterable<Batch>,
  context: ReadContext,
): AsyncGenerator<Batch> {
  const { path, oldRows = 0 } = input;
  let passed = 0;
  const batches = read({
    ...withOldRows(input, context),
    // The reader's offsets would count the old rows, so a checkpoint counts from the first new row instead.
    checkpoint: undefined,
    reject: (batch, index, rejection) => passed + index < oldRows || context.reject(batch, index, rejection),
  });
  for await (const given of batches) {
    const [batch, before] = [adoptBatch(given), passed];
    passed += batch.numRows;
    // The batch that the old rows end in is yielded even if that leaves it empty. A run with no batch saves no state.
    if (passed < oldRows) continue;
    const origin =
      batch.origin ?? new Origin({ place: (index) => ({ file: path, row: before + index + 1 }) });
    yield slice(new Batch(batch.table, { origin }), Math.max(oldRows - before, 0), batch.numRows);
  }
}
