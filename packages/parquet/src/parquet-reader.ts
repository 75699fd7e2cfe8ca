import type { DataType, Field, Table } from 'apache-arrow';
import { changeLeaves, type LeafChange, withMark } from '@rowmill/columns';
import {
  Batch,
  type ByteSource,
  isFailure,
  Origin,
  type ReadContext,
  ReaderError,
  type TabularReader,
} from '@rowmill/core';
import { readFooter } from './format/footer.js';
import { checkSchema, leavesIn, withLeaves } from './format/schema-tree.js';
import { readGroups } from './read-groups.js';
import { type Annotation, annotationOfElement, plainElement } from './types/annotations.js';
import { int96AsTimestamp, needsNanoseconds } from './types/int96.js';
import { bytesAsInterval } from './types/intervals.js';

/** Reads Parquet a row group at a time. */
export class ParquetReader implements TabularReader {
  async *read(input: ByteSource, context: ReadContext): AsyncGenerator<Batch> {
    const file = input.name;
    try {
      let done = (context.checkpoint?.from as number | undefined) ?? 0;
      for await (const table of readTables(input, context)) {
        const before = done;
        done += table.numRows;
        yield new Batch(table, {
          origin: new Origin({ place: (index) => ({ file, row: before + index + 1 }) }),
        });
      }
    } catch (error) {
      if (!isFailure(error) || error.name !== 'ReaderError') throw error;
      throw new ReaderError(error.code, error.message, { file, column: error.column, cause: error.cause });
    }
  }
}

async function* readTables(input: ByteSource, context: ReadContext): AsyncGenerator<Table> {
  const stored = await readFooter(input);
  checkSchema(stored, context.limits);
  const annotations = leavesIn(stored).map(annotationOfElement);
  const footer = withLeaves(stored, (element, leaf) => plainElement(element, annotations[leaf]));

  const inNanoseconds = new Set<number>();
  if (annotations.includes('int96')) {
    for await (const table of readGroups(input, footer, 'scanning', context)) {
      changeLeaves(table, (field, _, leaf) => ({
        field,
        convert(data) {
          if (annotations[leaf] === 'int96' && needsNanoseconds(data)) inNanoseconds.add(leaf);
          return data;
        },
      }));
    }
  }
  for await (const table of readGroups(input, footer, 'reading', context)) {
    yield changeLeaves(table, (field, column, leaf) =>
      restored(field, column, annotations[leaf], inNanoseconds.has(leaf)),
    );
  }
}

function restored(
  leaf: Field<DataType>,
  column: string,
  annotation: Annotation | undefined,
  inNanoseconds: boolean,
): LeafChange | undefined {
  if (annotation === 'int96') return int96AsTimestamp(leaf, column, inNanoseconds);
  if (annotation === 'interval') return bytesAsInterval(leaf, column);
  return annotation && annotation !== 'enum' ? { field: withMark(leaf, annotation) } : undefined;
}
