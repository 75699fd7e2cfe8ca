import duckdb from '@duckdb/node-bindings';
import { type Data, type DataType, type Field, Schema } from 'apache-arrow';
import { type Chunk, fieldsOf, piecesOf, tableOf } from '@rowmill/columns';
import { byteLengthOf, joinedChunk } from '@rowmill/columns/internal';
import { Batch, quoted, type ReadContext, RowmillError } from '@rowmill/core';
import { startOfRun } from '@rowmill/core/advanced';
import type { Parameters } from './options.js';
import { Session } from './session.js';
import { divisionWarning, explained, namedColumns } from './sql/binding.js';
import { checkImplicitCasts } from './sql/implicit-casts.js';
import { checkedQuery, isOverflow, OVERFLOW } from './sql/overflows.js';
import type { Statement } from './sql/parse.js';
import { planOf } from './sql/plan.js';
import { readsUnnamedColumns } from './sql/syntax-tree.js';
import { temporaryFolder } from './temporary-folder.js';
import { InputTable } from './values/input-table.js';
import { nonFiniteRows } from './values/non-finite.js';
import { chunkOf, fieldsOfResult } from './values/results.js';
import { UnfitValue } from './values/types.js';

const BATCH_BYTES = 2 * 2 ** 20;
/** Each thread needs memory of its own, so more of them would fail where fewer spill. */
const MOST_THREADS = 4;

export interface Query {
  readonly statement: Statement;
  readonly parameters: Parameters;
  /** The run's tables that it reads. */
  readonly tables: readonly string[];
  readonly memoryLimit: string;
}

/** Copies the tables into DuckDB, and yields the query's rows. It yields nothing if a table has no columns. */
export async function* runQuery(query: Query, context: ReadContext): AsyncGenerator<Batch> {
  const { statement, parameters, tables, memoryLimit } = query;
  const { signal, workers } = context;
  const fields: Field<DataType>[] = [];
  let isAllFinite = true;
  const look = ({ columns }: Chunk) => void (isAllFinite &&= columns.every(hasOnlyFinite));
  const folder = await temporaryFolder();
  let session: Session | undefined;
  try {
    const threads = Math.max(Math.min(workers.size, MOST_THREADS), 1);
    session = await Session.open({ signal, threads, memoryLimit, folder: folder.path });
    await session.stopClock(startOfRun(context.run));
    for (const table of tables) {
      const schema = await load(session, table, statement, context, look);
      if (!schema) return;
      fields.push(...fieldsOf(schema));
    }
    const warning = divisionWarning(
      statement,
      fields,
      "Round the result, and cast it or declare the column's type.",
    );
    const plan = await planOf(session, statement.sql, parameters);
    const rounding = checkImplicitCasts(plan, statement.title);
    for (const each of [warning, rounding]) if (each) context.report(each);
    yield* batchesOf(
      session,
      await session.stream(isAllFinite ? await checkedQuery(statement, plan) : statement.sql, parameters),
      isAllFinite,
      context.maxRecords,
    );
  } catch (error) {
    if (error instanceof UnfitValue)
      throw new RowmillError('CONVERSION_FAILED', `the query failed: ${error.message}`);
    if (isOverflow(error)) throw new RowmillError('CONVERSION_FAILED', `the query failed: ${OVERFLOW}`);
    throw explained(error, statement, fields);
  } finally {
    await Promise.resolve(session?.close()).finally(() => folder.remove());
  }
}

function hasOnlyFinite(column: Data): boolean {
  return nonFiniteRows(column).length === 0;
}

/**
 * Copies the columns that the query may read of one table, and gives the schema of them all.
 * @param look Is shown all that is copied.
 */
async function load(
  session: Session,
  name: string,
  statement: Statement,
  context: ReadContext,
  look: (piece: Chunk) => void,
): Promise<Schema | undefined> {
  let loading: { schema: Schema; indices: number[]; input: InputTable } | undefined;
  try {
    for await (const { table, schema } of context.rowsOf?.(name) ?? []) {
      context.signal.throwIfAborted();
      if (!loading) {
        const all = fieldsOf(schema);
        const indices = readsUnnamedColumns(statement.tree)
          ? [...all.keys()]
          : namedColumns(statement, schema);
        loading = {
          schema,
          indices,
          input: new InputTable(
            session,
            name,
            indices.map((index) => all[index]),
          ),
        };
        await loading.input.create();
      }
      for (const piece of piecesOf(table, loading.indices)) {
        look(piece);
        loading.input.append(piece);
      }
    }
  } catch (error) {
    if (!(error instanceof UnfitValue)) throw error;
    throw new RowmillError('CONVERSION_FAILED', `the query can't read ${quoted(name)}: ${error.message}`);
  } finally {
    loading?.input.finish();
  }
  return loading?.schema;
}

/** @param mustBeFinite Whether an infinity or a NaN can only be an overflow, since the query was given none. */
async function* batchesOf(
  session: Session,
  result: duckdb.Result,
  mustBeFinite: boolean,
  mostRows = Infinity,
): AsyncGenerator<Batch> {
  try {
    const fields = fieldsOfResult(result);
    const schema = new Schema(fields);
    const batchOf = (chunks: Chunk[]) =>
      new Batch(tableOf(schema, chunks.length > 1 ? [joinedChunk(schema, chunks)] : chunks));
    let [chunks, bytes, rows]: [Chunk[], number, number] = [[], 0, 0];
    for (let next; rows < mostRows && (next = await session.next(result));) {
      const chunk = chunkOf(next, fields);
      const overflown = mustBeFinite && fields.find((_, at) => !hasOnlyFinite(chunk.columns[at]));
      if (overflown)
        throw new UnfitValue(`${quoted(overflown.name)} has a value that is not a finite number`);
      if (bytes >= BATCH_BYTES) {
        yield batchOf(chunks);
        [chunks, bytes] = [[], 0];
      }
      chunks.push(chunk);
      rows += chunk.length;
      bytes += chunk.columns.reduce((sum, data) => sum + byteLengthOf(data), 0);
    }
    yield batchOf(chunks);
  } finally {
    duckdb.destroy_result_sync(result);
  }
}
