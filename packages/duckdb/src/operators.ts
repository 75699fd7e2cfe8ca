// The operators of compute, where and assert. They are apart from their classes, so that DuckDB is loaded only to run.
import { type Data, DataType, type Field, Schema, type Table } from 'apache-arrow';
import { chunksOf, convertTable, fieldsOf, filter, nameOfType, tableOf, typeNamed } from '@rowmill/columns';
import { alignedBits, hasTag, nullBitmapOf, nullCountOf, withoutTag } from '@rowmill/columns/internal';
import { type Batch, type Context, type Operator, type Rejection, RowmillError } from '@rowmill/core';
import { startOfRun } from '@rowmill/core/advanced';
import { Evaluator, type Fail } from './evaluator.js';
import type { Parameters } from './options.js';
import { Session } from './session.js';
import { divisionWarning } from './sql/binding.js';
import type { Statement } from './sql/parse.js';
import { evaluatingTogether } from './together.js';

export interface ComputedColumn {
  readonly name: string;
  readonly statement: Statement;
  readonly type?: string;
}

export function openCompute(
  columns: readonly ComputedColumn[],
  parameters: Parameters,
  context: Context,
): Promise<Operator> {
  return withSession(context, async (session, schema) => {
    const steps: { evaluator: Evaluator; type?: DataType; quotes: string[] }[] = [];
    const independent = new Map<Evaluator, Statement>();
    let empty = tableOf(schema, []);
    for (const { name, statement, type: typeName } of columns) {
      const evaluator = await Evaluator.open(session, statement, parameters, empty.schema, name);
      const type = typeName === undefined ? undefined : typeNamed(typeName);
      const remedy =
        "Round the result and give it a type, as in { sql: 'round(a / b, 2)', type: 'decimal(12,2)' }.";
      const warning = type ? undefined : divisionWarning(statement, evaluator.inputs, remedy);
      for (const each of [warning, await evaluator.check()])
        if (each) context.report({ ...each, column: name });
      // A message about this column may show the values of all that it was computed from.
      const quotes = evaluator.inputs.flatMap((input) => [
        input.name,
        ...(steps.find((step) => step.evaluator.field.name === input.name)?.quotes ?? []),
      ]);
      const isComputed = (input: Field) => steps.some((step) => step.evaluator.field.name === input.name);
      if (!evaluator.inputs.some(isComputed)) independent.set(evaluator, statement);
      steps.push({ evaluator, type, quotes: [...new Set(quotes)] });
      empty = withColumn(empty, evaluator.field, [], type, () => undefined);
    }
    const together = await evaluatingTogether(session, independent, parameters, schema);
    return async (batch) => {
      let { table } = batch;
      const failed = new Set<number>();
      const ready = await together(table);
      for (const { evaluator, type, quotes } of steps) {
        const fail: Fail = (row, problem) => {
          // What follows from a row's first failure is no news.
          if (!failed.has(row))
            context.reject(batch, row, Object.assign({}, problem, { column: evaluator.field.name, quotes }));
          failed.add(row);
        };
        const values = ready?.get(evaluator) ?? (await evaluator.evaluate(table, fail));
        table = withColumn(table, evaluator.field, values, type, fail);
      }
      return batch.withTable(table);
    };
  });
}

export function openWhere(statement: Statement, parameters: Parameters, context: Context): Promise<Operator> {
  return openCondition(statement, 'false', parameters, context, (batch, values) =>
    filter(batch, rowsThatAre(true, values, batch.numRows)),
  );
}

export function openAssert(
  statement: Statement,
  parameters: Parameters,
  context: Context,
  problem: Rejection,
): Promise<Operator> {
  return openCondition(statement, statement.sql, parameters, context, (batch, values, column) => {
    const broken = rowsThatAre(false, values, batch.numRows);
    for (let row = broken.indexOf(1); row >= 0; row = broken.indexOf(1, row + 1))
      context.reject(batch, row, Object.assign({}, problem, { column }));
    return batch;
  });
}

/** @param otherwise The SQL for a row where the condition is not true. */
function openCondition(
  statement: Statement,
  otherwise: string,
  parameters: Parameters,
  context: Context,
  decide: (batch: Batch, values: readonly Data[], column?: string) => Batch,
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
    for (const each of [warning, await evaluator.check()]) if (each) context.report(each);
    const column = inputs.map(({ name }) => name).join(', ') || undefined;
    return async (batch) => {
      const values = await evaluator.evaluate(batch.table, (row, problem) =>
        context.reject(batch, row, Object.assign({}, problem, { column })),
      );
      return decide(batch, values, column);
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
function withColumn(
  table: Table,
  field: Field<DataType>,
  values: readonly Data[],
  type: DataType | undefined,
  fail: Fail,
): Table {
  const fields = [...fieldsOf(table.schema)];
  const found = fields.findIndex(({ name }) => name === field.name);
  const at = found < 0 ? fields.length : found;
  // A declared type is the column's own, even where the expression is all nulls.
  fields[at] = type ? withoutTag(field, 'untyped') : field;
  const chunks = chunksOf(table).map(({ length, columns }, index) => ({
    length,
    columns: [...columns.slice(0, at), values[index], ...columns.slice(at + 1)],
  }));
  const computed = tableOf(new Schema(fields), chunks);
  return type ? convertTable(computed, new Map([[at, type]]), fail) : computed;
}

/** Gives 1 for each row where a condition has this value, and 0 for the others. A null or a failure has neither value. */
function rowsThatAre(wanted: boolean, values: readonly Data[], rows: number): Uint8Array {
  const marks = new Uint8Array(rows);
  const flip = wanted ? 0 : 0xff;
  let first = 0;
  for (const data of values) {
    const [validity, bits] = [nullBitmapOf(data), alignedBits(data.values as Uint8Array, data)];
    for (let row = 0; row < data.length; row++)
      marks[first + row] =
        (((bits[row >> 3] ^ flip) & (validity ? validity[row >> 3] : 0xff)) >> (row & 7)) & 1;
    first += data.length;
  }
  return marks;
}
