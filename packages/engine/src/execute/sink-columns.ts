// Works out some of a sink's columns for rows that don't go through the processors, by what those say of their columns.

import { type DataType, Field, Schema, Utf8 } from 'apache-arrow';
import {
  chunksOf,
  convertTable,
  fieldsOf,
  nameOfType,
  piecesOf,
  projectTable,
  tableOf,
  textColumnOf,
} from '@rowmill/columns';
import { joinedChunk, matchName, taggedKey } from '@rowmill/columns/internal';
import { convertColumn } from '@rowmill/columns/text';
import { Batch, type Context, Origin, type Processor } from '@rowmill/core';
import { lineageOf } from '../plan/lineage.js';
import type { TablePlan } from '../plan/plan.js';
import { PROCESSORS } from '../rows/stages.js';

/**
 * Gives those of the sink's columns that the stages from this index on only rename, convert or add. A value that can't
 * be converted is null.
 */
export async function derive(
  table: TablePlan,
  batch: Batch,
  stage: number,
  sink: Schema,
  context: Context,
): Promise<Batch> {
  const steps = table.stages.slice(stage).flatMap(({ role, steps }) => (role === PROCESSORS ? steps : []));
  const outputs = new Map<Processor | undefined, Batch>([[undefined, batch]]);
  const found = [];
  for (const wanted of fieldsOf(sink)) {
    const source = traced(steps, wanted.name);
    if (!source) continue;
    const { adder, column } = source;
    if (adder && !outputs.has(adder)) outputs.set(adder, await quietly(adder, batch, context));
    const { table: from } = outputs.get(adder) as Batch;
    const index = from.schema.fields.findIndex(({ name }) => name === column);
    if (index < 0) continue;
    const field = fieldsOf(from.schema)[index].clone({ name: wanted.name });
    const isSame = nameOfType(field.type) === nameOfType(wanted.type);
    const own = projectTable(from, [index], [field]);
    found.push(isSame ? own : convertTable(own, new Map([[0, wanted.type]]), () => undefined));
  }
  const columns = found.map((one) => joinedChunk(one.schema, chunksOf(one)).columns[0]);
  const schema = new Schema(found.map((one) => one.schema.fields[0]));
  return new Batch(tableOf(schema, [{ length: batch.numRows, columns }]), batch);
}

/** Gives a row for each file, with the partition columns that all the file's rows have in common. */
export function ofFiles(
  table: TablePlan,
  files: readonly string[],
  sink: Schema,
  context: Context,
): Promise<Batch> {
  const shared = (table.output?.sink.partitionBy ?? []).flatMap((name) => {
    const field = matchName(name, sink.fields);
    const lineage = field && lineageOf(table, field.name);
    return lineage && 'from' in lineage && ['file', 'value'].includes(lineage.from) ? field : [];
  });
  const paths = tableOf(new Schema([new Field('', new Utf8(), true)]), [
    { length: files.length, columns: [textColumnOf(files)] },
  ]);
  const batch = new Batch(paths, { origin: new Origin({ place: (index) => ({ file: files[index] }) }) });
  return derive(table, batch, 0, new Schema(shared), context);
}

/** Names the source's columns that the sink's key and partitions are made of, or all of them if that can't be told yet. */
export async function keySources(table: TablePlan, source: Schema, context: Context): Promise<string[]> {
  const names = source.fields.map(({ name }) => name);
  const declared = table.rules?.match(names).map((column, at) => column?.name ?? names[at]) ?? names;
  const { replay, partitionBy = [] } = table.output?.sink ?? {};
  const before = (name: string) => {
    const lineage = lineageOf(table, name);
    return lineage && 'from' in lineage ? [] : [lineage?.column ?? ''];
  };
  const empty = new Batch(tableOf(source, []));
  const key =
    replay?.key?.flatMap(before) ?? taggedKey((await conformed(table, empty, source, context)).schema);
  const wanted = [...key, ...partitionBy.flatMap(before)];
  if (key.length === 0 || !wanted.every((name) => declared.includes(name))) return names;
  return names.filter((_, at) => wanted.includes(declared[at]));
}

/** Gives some of a source's columns their declared names and types. */
export async function conformed(
  { rules, stages }: TablePlan,
  some: Batch,
  source: Schema,
  context: Context,
): Promise<Batch> {
  if (!rules) return some;
  const given = fieldsOf(some.schema);
  const lacking = fieldsOf(source).filter(({ name }) => !given.some((field) => field.name === name));
  const fields = [...given, ...lacking.map((field) => field.clone({ nullable: true }))];
  const chunks = Array.from(piecesOf(some.table), ({ length, columns }) => {
    const nulls = textColumnOf(new Array<null>(length).fill(null));
    const asType = ({ type }: Field<DataType>) =>
      convertColumn(new Field('', new Utf8(), true), nulls, type, {}).data;
    return { length, columns: [...columns, ...lacking.map(asType)] };
  });
  let batch = new Batch(tableOf(new Schema(fields), chunks));
  for (const step of stages[0].steps) batch = await quietly(step, batch, context);

  const matches = rules.match(fields.map(({ name }) => name));
  const read = given.map(({ name }, at) => matches[at]?.name ?? name);
  const kept = [...batch.schema.fields.keys()].filter((at) => read.includes(batch.schema.fields[at].name));
  return new Batch(projectTable(batch.table, kept));
}

/** Follows a column back to its name before these steps, or to the step that adds it. */
function traced(
  steps: readonly Processor[],
  name: string,
): { adder?: Processor; column: string } | undefined {
  let column = name;
  for (const step of steps.toReversed()) {
    const lineage = step.lineage?.(column);
    if (!lineage) return undefined;
    if ('from' in lineage) return { adder: step, column };
    column = lineage.column;
  }
  return { column };
}

/** Runs a step on one batch, and ignores what it says about the rows. */
async function quietly(step: Processor, batch: Batch, context: Context): Promise<Batch> {
  const quiet = { ...context, report: () => undefined, reject: () => true, notes: undefined };
  const operator = await step.open?.(batch.schema, quiet);
  try {
    return (await (operator ?? step).process?.(batch, quiet)) as Batch;
  } finally {
    await operator?.close?.();
  }
}
