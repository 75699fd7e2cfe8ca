import { Schema } from 'apache-arrow';
import {
  type ColumnEvidence,
  fieldsOf,
  jsonMembers,
  leavesOf,
  nameColumns,
  noEvidence,
  openAsUtf8,
  packTable,
  tableOf,
  type TableEvidence,
  TwoPassReader,
  unpackTable,
  withSourceColumn,
} from '@rowmill/columns';
import {
  Batch,
  type ByteSource,
  checkOptions,
  counted,
  Origin,
  type Profile,
  quoted,
  type ReadContext,
  type ReadingHints,
  type ReadPlan,
  type SourceRows,
} from '@rowmill/core';
import { findRows, type RowsAt } from './document/find-rows.js';
import { type JsonReaderOptions, jsonReaderOptions, type ReaderSettings } from './options.js';
import { ChunkText } from './read/chunk-text.js';
import { runChunks } from './read/run-chunks.js';
import { surveyRecords } from './read/survey.js';
import { jsonTask } from './tasks.js';

interface Layout {
  readonly rowsAt: RowsAt;
  /** For each column, what leads from a record to its values. */
  readonly keys: string[][];
  readonly rows: number;
  readonly mostRowsInChunk: number;
}

/** A record needn't have every key, so a chunk's bytes alone don't bound its batch. */
const MOST_CELLS_IN_BATCH = 2 ** 22;
/** Each bad row has its message until its batch is done. */
const MOST_ROWS_IN_BATCH = 2 ** 16;

/** Reads a JSON document or JSON Lines, as a stream. */
export class JsonReader extends TwoPassReader<Layout> {
  readonly #settings: ReaderSettings;

  constructor({ lines, ...options }: JsonReaderOptions = {}) {
    super();
    this.#settings = { ...checkOptions(jsonReaderOptions, options), lines };
  }

  async profile(input: ByteSource, context: ReadContext): Promise<Profile<TableEvidence, Layout>> {
    const { encoding, records, parentFields, flatten, decimalMark, dateOrder } = this.#settings;
    const file = await openAsUtf8(input, encoding);
    const rowsAt = await findRows(file, this.#settings, context);
    const onRead = (fraction: number) => context.progress({ phase: 'scanning', fraction });
    const { keys, rows, blankLines, mostRowsInChunk } = await surveyRecords(
      { file, rowsAt, parentFields, limits: context.limits, onRead },
      context,
    );

    const tell = (message: string) =>
      context.report({ severity: 'info', code: 'LINES_SKIPPED', file: file.name, message });
    const guessed = records === undefined ? rowsAt.keys.at(0) : undefined;
    if (guessed !== undefined)
      tell(`the rows are those in ${quoted(guessed)}, so the keys beside it are skipped`);
    if (blankLines > 0) tell(`skipped ${counted(blankLines, 'blank line')}`);

    // Nothing else says what the columns of a file with no records are.
    if (keys.size === 0) for (const name of context.declared?.names ?? []) keys.set(name, noEvidence());
    const columns = [...keys].flatMap(([key, evidence]) =>
      flatten ? flattened([key], evidence) : [{ keys: [key], evidence }],
    );
    const names = nameColumns(
      columns.map((column) => column.keys.join('.')),
      columns.length,
      (problem) => context.report({ severity: 'warning', file: file.name, ...problem }),
    );
    return {
      guesses: { records: guessed?.includes('.') ? undefined : guessed },
      evidence: {
        file: file.name,
        columns: columns.map(({ evidence }, index) => ({ name: names[index], evidence })),
        decimalMark,
        dateOrder,
        isJson: true,
      },
      layout: { rowsAt, keys: columns.map((column) => column.keys), rows, mostRowsInChunk },
    };
  }

  splitRow(raw: string, { layout }: ReadingHints): Map<string, string> | undefined {
    return (layout as { linesAreRecords?: boolean } | undefined)?.linesAreRecords
      ? jsonMembers(raw)
      : undefined;
  }

  protected async *decode(
    input: ByteSource,
    plan: ReadPlan<Layout>,
    context: ReadContext,
  ): AsyncGenerator<Batch> {
    const { workers, limits, keepsText } = context;
    const { rowsAt, keys, rows, mostRowsInChunk } = plan.layout;
    const fields = keepsText ? fieldsOf(plan.schema).map(withSourceColumn) : fieldsOf(plan.schema);
    const empty = tableOf(new Schema(fields), []);
    if (rows === 0) {
      if (fields.length > 0) yield new Batch(empty);
      return;
    }
    const mostRows = Math.min(
      Math.ceil(MOST_CELLS_IN_BATCH / fields.flatMap(leavesOf).length),
      MOST_ROWS_IN_BATCH,
    );
    const from = context.checkpoint?.from as { offset: number; line: number; rows: number } | undefined;
    const pass = {
      start: from,
      file: await openAsUtf8(input, this.#settings.encoding),
      rowsAt,
      parentFields: this.#settings.parentFields,
      limits,
      mostLines: mostRowsInChunk > mostRows ? mostRows : undefined,
      onRead: (fraction: number) => context.progress({ phase: 'reading', fraction }),
    };
    const columns = packTable(empty);
    const named = fields.map(({ name }, index) => [name, keys[index]] as const);
    const linesAreRecords =
      rowsAt.keys.length === 0 &&
      fields.every(({ name }, index) => keys[index].length === 1 && keys[index][0] === name);
    const hints = { isText: true, isJson: true, layout: { linesAreRecords } };
    const run = (bytes: Uint8Array) =>
      workers.run(jsonTask('decodeChunk'), { bytes, limits, columns: columns.slice(), keys, keepsText });

    let done = from?.rows ?? 0;
    for await (const [{ table, bytes, lines, failures }, lineOf, began] of runChunks(pass, context, run)) {
      const place = placesOf(input.name, lineOf, lines, done);
      const origin = new Origin(bytes ? new ChunkText(bytes, named, limits, place, hints) : { place });
      const batch = new Batch(unpackTable(table), { origin });
      for (const { index, problem } of failures) context.reject(batch, index, problem);
      const start = began && { ...began, rows: done };
      if (start && batch.numRows > 0) context.checkpoint?.mark((skip) => ({ start, skip }));
      if (batch.numRows > 0) yield batch;
      done += batch.numRows;
    }
  }
}

function placesOf(
  file: string,
  lineOf: (line: number) => number,
  lines: Int32Array,
  before: number,
): SourceRows['place'] {
  return (index) => ({ file, line: lineOf(lines[index]), row: before + index + 1 });
}

function flattened(keys: string[], evidence: ColumnEvidence): { keys: string[]; evidence: ColumnEvidence }[] {
  const { kinds, strings, members } = evidence;
  if (!members || strings || Object.keys(kinds).length > 1) return [{ keys, evidence }];
  return [...members].flatMap(([key, member]) => flattened([...keys, key], member));
}
