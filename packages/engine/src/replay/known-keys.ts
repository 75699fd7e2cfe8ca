import type { DataType, Field, Schema, Table } from 'apache-arrow';
import {
  convertTable,
  declaredKey,
  fieldsOf,
  hasMark,
  KeyIndex,
  keysOf,
  markedKey,
  matchName,
  piecesOf,
  projectTable,
  wholeRows,
} from '@rowmill/columns';
import {
  type Batch,
  codeOf,
  type Context,
  type Problem,
  type Processor,
  type ReadContext,
  type Sink,
  type Source,
} from '@rowmill/core';

interface Key {
  /** Their indices in the replayed rows. */
  readonly columns: readonly number[];
  readonly problem: Problem;
  readonly known: KeyIndex;
}

const TAKEN = 'the sink already has a row with this key';
const STALE = {
  code: 'STALE_REPLAY',
  message: `${TAKEN}, and this one was rejected before the latest run. To overwrite it, replay with --force.`,
};

/** Rejects the replayed rows whose keys the sink has. In an upsert, those are only the stale ones. */
export class KnownKeys implements Processor {
  #keys?: Key[];

  /** @param contents Reads the rows that the sink has. */
  constructor(
    private readonly sink: Sink,
    private readonly contents: Source,
    private readonly isStale: (batch: Batch, row: number) => boolean,
  ) {}

  async process(batch: Batch, context: Context): Promise<Batch> {
    if (batch.numRows === 0) return batch;
    for (const { columns, problem, known } of (this.#keys ??= await this.#load(batch.schema, context))) {
      eachKey(projectTable(batch.table, columns), (keys, at, row) => {
        if (known.has(keys, at) && (!this.sink.overridesRows || this.isStale(batch, row)))
          context.reject(batch, row, problem);
      });
    }
    return batch;
  }

  async #load(schema: Schema, context: Context): Promise<Key[]> {
    const fields = fieldsOf(schema);
    let keys = this.sink.overridesRows ? undefined : this.#keysOf(fields, schema);
    if (keys?.length === 0) return keys;
    const { signal, run, logger, workers, limits, enlist } = context;
    const ignore = () => undefined;
    const quiet: ReadContext = {
      signal,
      run,
      logger,
      workers,
      limits,
      enlist,
      report: ignore,
      progress: ignore,
      reject: () => true,
    };
    try {
      for await (const { table } of this.contents.read(quiet)) {
        for (const { columns, known } of (keys ??= this.#keysOf(fields, schema, markedKey(table.schema)))) {
          const theirs = columns.map((index) => indexOf(fields[index].name, table.schema));
          if (theirs.includes(-1)) continue;
          // A value that can't be converted becomes null, and equals no replayed one.
          const types = new Map(columns.map((index, part) => [part, fields[index].type]));
          eachKey(convertTable(projectTable(table, theirs), types, ignore), (words, at) =>
            known.add(words, at),
          );
        }
      }
    } catch (error) {
      if (!['TABLE_NOT_FOUND', 'FILE_NOT_FOUND'].includes(codeOf(error) ?? '')) throw error;
    }
    return keys ?? [];
  }

  #keysOf(fields: readonly Field<DataType>[], schema: Schema, sinkKey: readonly string[] = []): Key[] {
    const declared = declaredKey(schema);
    const keyOf = (names: readonly string[], problem: Problem) => {
      const columns = names.map((name) => indexOf(name, schema));
      if (columns.length === 0 || columns.includes(-1)) return [];
      return { columns, problem: { ...problem, column: names.join(', ') }, known: new KeyIndex() };
    };
    if (this.sink.overridesRows)
      return [keyOf(this.sink.key ?? (declared.length > 0 ? declared : sinkKey), STALE)].flat();
    const unique = fields.filter((field) => hasMark(field, 'unique'));
    return [
      keyOf(declared, { code: 'PK_DUPLICATE', message: TAKEN }),
      ...unique.map(({ name }) => keyOf([name], { code: 'DUPLICATE_VALUE', message: TAKEN })),
    ].flat();
  }
}

function indexOf(name: string, { fields }: Schema): number {
  return fields.indexOf(matchName(name, fields) as Field);
}

/** Visits each row that has a value in every column. */
function eachKey(
  table: Table,
  visit: (keys: ReturnType<typeof keysOf>, at: number, row: number) => void,
): void {
  for (const { first, length, columns } of piecesOf(table)) {
    const keys = keysOf(fieldsOf(table.schema), columns);
    const isWhole = wholeRows(columns);
    for (let at = 0; at < length; at++) if (isWhole(at)) visit(keys, at, first + at);
  }
}
