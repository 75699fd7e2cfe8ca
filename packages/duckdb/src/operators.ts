// The operators of compute, where and assert. They are apart from their classes, so that DuckDB is loaded only to run.
import { type Data, DataType, Schema, type Table } from 'apache-arrow';
import { chunksOf, convertTable, fieldsOf, filter, nameOfType, tableOf, typeNamed } from '@rowmill/columns';
import { bitAt, hasTag, nullCountOf, validityOf, withoutTag } from '@rowmill/columns/internal';
import { type Batch, type Context, type Operator, type Rejection, RowmillError } from '@rowmill/core';
import { startOfRun } from '@rowmill/core/advanced';
import { Evaluator, type Fail } from './evaluator.js';
import type { Parameters } from './options.js';
import { Session } from './session.js';
import { divisionWarning } from './sql/binding.js';
import type { Statement } from './sql/parse.js';

export interface ComputedColumn {
  readonly name: string;
  readonly statement: Statement;
  readonly type?: string;
}

/** What a condition is for each row of a batch. It is unknown where it is null, and where it failed. */
const [UNKNOWN, FALSE, TRUE] = [0, 1, 2];

export function openCompute(
  columns: readonly ComputedColumn[],
  parameters: Parameters,
  context: Context,
): Promise<Operator> {
  return withSession(context, async (session, schema) => {
    const steps: { evaluator: Evaluator; type?: DataType; quotes: string[] }[] = [];
    let empty = tableOf(schema, []);
    for (const { name, statement, type: typeName } of columns) {
      const evaluator = await Evaluator.open(session, statement, parameters, empty.schema, name);
      const type = typeName === undefined ? undefined : typeNamed(typeName);
      const remedy =
        "Round the result and give it a type, as in { sql: 'round(a / b, 2)', type: 'decimal(12,2)' }.";
      const warning = type ? undefined : divisionWarning(statement, evaluator.inputs, remedy);
      for (const each of [warning, await evaluator.checkCasts()])
        if (each) context.report({ ...each, column: name });
      // A message about this column may show the values of all that it was computed from.
      const quotes = evaluator.inputs.flatMap((input) => [
        input.name,
        ...(steps.find((step) => step.evaluator.field.name === input.name)?.quotes ?? []),
      ]);
      steps.push({ evaluator, type, quotes: [...new Set(quotes)] });
      empty = await withColumn(empty, evaluator, type, () => undefined);
    }
    return async (batch) => {
      let { table } = batch;
      const failed = new Set<number>();
      for (const { evaluator, type, quotes } of steps) {
        table = await withColumn(table, evaluator, type, (row, problem) => {
          // What follows from a row's first failure is no news.
          if (!failed.has(row))
            context.reject(batch, row, { ...problem, column: evaluator.field.name, quotes });
          failed.add(row);
        });
      }
      return batch.withTable(table);
    };
  });
}

export function openWhere(statement: Statement, parameters: Parameters, context: Context): Promise<Operator> {
  return openCondition(statement, 'false', parameters, context, (batch, verdicts) =>
    filter(
      batch,
      verdicts.map((verdict) => verdict & TRUE),
    ),
  );
}

export function openAssert(
  statement: Statement,
  parameters: Parameters,
  context: Context,
  problem: Rejection,
): Promise<Operator> {
  return openCondition(statement, statement.sql, parameters, context, (batch, verdicts, column) => {
    for (let row = verdicts.indexOf(FALSE); row >= 0; row = verdicts.indexOf(FALSE, row + 1))
      context.reject(batch, row, { ...problem, column });
    return batch;
  });
}

/** @param otherwise The SQL for a row where the condition is not true. */
function openCondition(
  statement: Statement,
  otherwise: string,
  parameters: Parameters,
  context: Context,
  decide: (batch: Batch, verdicts: Uint8Array, column?: string) => Batch,
): Promise<Operator> {
  return withSession(context, async (session, schema) => {
    const open = (sql: string) =>
      Evaluator.open(session, { ...statement, sql }, parameters, schema, 'condition');
    const { field, inputs } = await open(statement.sql);
    if (!DataType.isBool(field.type) && !hasTag(field, 'untyped'))
      throw new RowmillError(
        'DTYPE_MISMATCH',
        `${statement.title} must be true or false, but is of the type ${nameOfType(field.type)}`,
      );
    // Only after WHEN does DuckDB stop at the part that decides, as `n <> 0 and 1 / n > 2` needs.
    const evaluator = await open(`(case when ${statement.sql} then true else ${otherwise} end)`);
    const warning = divisionWarning(statement, inputs, 'Multiply the other side instead.');
    for (const each of [warning, await evaluator.checkCasts()]) if (each) context.report(each);
    const column = inputs.map(({ name }) => name).join(', ') || undefined;
    return async (batch) => {
      const values = await evaluator.evaluate(batch.table, (row, problem) =>
        context.reject(batch, row, { ...problem, column }),
      );
      return decide(batch, verdictsOf(values, batch.numRows), column);
    };
  });
}

/** Opens a session, and has `bind` make the work for each batch once the first has come. */
async function withSession(
  { signal, run }: Context,
  bind: (session: Session, schema: Schema) => Promise<(batch: Batch) => Promise<Batch>>,
): Promise<Operator> {
  const session = await Session.open({ signal });
  let work: ((batch: Batch) => Promise<Batch>) | undefined;
  return {
    async process(batch) {
      if (!work) await session.stopClock(startOfRun(run));
      return (work ??= await bind(session, typedSchema(batch.table)))(batch);
    },
    close: () => session.close(),
  };
}

/** A column that had no values when it was read may have been given some in the dead letter, and is then text. */
function typedSchema(table: Table): Schema {
  const hasValues = (at: number) =>
    chunksOf(table).some(({ length, columns }) => nullCountOf(columns[at]) < length);
  return new Schema(
    fieldsOf(table.schema).map((field, at) =>
      hasTag(field, 'untyped') && hasValues(at) ? withoutTag(field, 'untyped') : field,
    ),
  );
}

/** Puts an expression's values in the place of the column that has its name, or else after the last. */
async function withColumn(
  table: Table,
  evaluator: Evaluator,
  type: DataType | undefined,
  fail: Fail,
): Promise<Table> {
  const values = await evaluator.evaluate(table, fail);
  const fields = [...fieldsOf(table.schema)];
  const found = fields.findIndex(({ name }) => name === evaluator.field.name);
  const at = found < 0 ? fields.length : found;
  // A declared type is the column's own, even where the expression is all nulls.
  fields[at] = type ? withoutTag(evaluator.field, 'untyped') : evaluator.field;
  const chunks = chunksOf(table).map(({ length, columns }, index) => ({
    length,
    columns: [...columns.slice(0, at), values[index], ...columns.slice(at + 1)],
  }));
  const computed = tableOf(new Schema(fields), chunks);
  return type ? convertTable(computed, new Map([[at, type]]), fail) : computed;
}

function verdictsOf(values: readonly Data[], rows: number): Uint8Array {
  const verdicts = new Uint8Array(rows);
  let first = 0;
  for (const data of values) {
    const [isValid, bits] = [validityOf(data), data.values as Uint8Array];
    for (let row = 0; row < data.length; row++)
      verdicts[first + row] = isValid(row) ? FALSE + Number(bitAt(bits, data.offset + row)) : UNKNOWN;
    first += data.length;
  }
  return verdicts;
}
