import type { DataType, Field, Schema, Table } from 'apache-arrow';
import { PandasFrame } from '@rowmill/columns';
import { changeLeaves, type LeafChange, withTag } from '@rowmill/columns/internal';
import { Batch, type ByteSource, Origin, type ReadContext, type TabularReader } from '@rowmill/core';
import type { ReadPlan } from '@rowmill/core/advanced';
import { notesIn, readFooter, rowsIn } from './format/footer.js';
import { FileMetaData } from './format/ids.js';
import { checkSchema, leavesIn, withLeaves } from './format/schema-tree.js';
import { rangesOf, readGroups, type RowRange } from './read-groups.js';
import { type Annotation, annotationOfElement, plainElement } from './types/annotations.js';
import { int96AsTimestamp, needsNanoseconds } from './types/int96.js';
import { bytesAsInterval } from './types/intervals.js';
import { refusingShifted } from './writers/spark-calendar.js';

/** A split has row groups up to about this size in the file, or this many rows. */
const SPLIT = { bytes: 64 * 2 ** 20, rows: 1_000_000 };

/** A layout selects some row groups by a range of row numbers. */
interface Layout extends RowRange {
  /** The INT96 leaves that need nanoseconds. Only a scan of all the row groups can show which they are. */
  readonly inNanoseconds: readonly number[];
}

/**
 * Reads a Parquet file a row group at a time, with the types that the file stores.
 *
 * @example
 * const source = new FileSource('orders.parquet', storage, new ParquetReader());
 */
export class ParquetReader implements TabularReader {
  readonly signature = 'parquet';

  async *read(input: ByteSource, context: ReadContext, plan?: ReadPlan): AsyncGenerator<Batch> {
    const file = input.name;
    if (context.maxRecords === undefined) context.workers.expect?.(input.size);
    const opened = await openParquet(input, context, plan?.layout as Layout | undefined);
    let done = (context.checkpoint?.from as number | undefined) ?? opened.layout.from;
    const { lostIndex } = opened.frame;
    if (lostIndex && done === 0) context.report({ ...lostIndex, file });
    for await (const table of opened.tables({ ...opened.layout, from: done })) {
      const before = done;
      done += table.numRows;
      yield new Batch(table, {
        origin: new Origin({ place: (index) => ({ file, row: before + index + 1 }) }),
      });
    }
  }

  async outline(input: ByteSource, context: ReadContext): Promise<{ schema: Schema; layouts: Layout[] }> {
    const { footer, layout, tables } = await openParquet(input, context);
    const { value: empty } = await tables({ from: 0, to: 0 }).next();
    return {
      schema: (empty as Table).schema,
      layouts: rangesOf(footer, SPLIT).map((range) => ({ ...layout, ...range })),
    };
  }
}

async function openParquet(input: ByteSource, context: ReadContext, given?: Layout) {
  const stored = await readFooter(input);
  checkSchema(stored, context.limits);
  const annotations = leavesIn(stored).map(annotationOfElement);
  const footer = withLeaves(stored, (element, leaf) => plainElement(element, annotations[leaf]));
  const notes = notesIn(stored);
  const frame = new PandasFrame(notes.get('pandas'), rowsIn(stored.structs(FileMetaData.rowGroups)));

  const inNanoseconds = new Set(given?.inNanoseconds);
  const all = { from: 0, to: context.maxRecords ?? Infinity };
  if (!given && annotations.includes('int96')) {
    for await (const table of readGroups(input, footer, all, 'scanning', context)) {
      changeLeaves(table, (field, _, leaf) => ({
        field,
        convert(data) {
          if (annotations[leaf] === 'int96' && needsNanoseconds(data)) inNanoseconds.add(leaf);
          return data;
        },
      }));
    }
  }
  async function* tables(range: RowRange): AsyncGenerator<Table, void> {
    let before = range.from;
    for await (const decoded of readGroups(input, footer, range, 'reading', context)) {
      const typed = changeLeaves(decoded, (field, column, leaf) =>
        restored(field, column, annotations[leaf], inNanoseconds.has(leaf)),
      );
      const table = changeLeaves(typed, (field, column, leaf) =>
        refusingShifted(field, column, annotations[leaf] === 'int96', notes),
      );
      yield frame.restore(table, before);
      before += table.numRows;
    }
  }
  return { footer, frame, tables, layout: given ?? { ...all, inNanoseconds: [...inNanoseconds] } };
}

function restored(
  leaf: Field<DataType>,
  column: string,
  annotation: Annotation | undefined,
  inNanoseconds: boolean,
): LeafChange | undefined {
  if (annotation === 'int96') return int96AsTimestamp(leaf, column, inNanoseconds);
  if (annotation === 'interval') return bytesAsInterval(leaf, column);
  return annotation && annotation !== 'enum' ? { field: withTag(leaf, annotation) } : undefined;
}
