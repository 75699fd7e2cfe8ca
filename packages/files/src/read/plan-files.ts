import { Schema } from 'apache-arrow';
import { tableOf } from '@rowmill/columns';
import { type ReadAgain, schemaBytes, schemaIn, settleColumns } from '@rowmill/columns/internal';
import { Batch, type OpenFile, type ReadContext, type TabularReader } from '@rowmill/core';
import type { Profile, ReadPlan } from '@rowmill/core/advanced';
import { inFile } from '../errors.js';
import { type InputFile, withPartition } from './input-file.js';
import { sharedSchema } from './shared-columns.js';

/** What is known of a file before any of its rows is yielded. It is plain data. */
export type FileProfile =
  { readonly profile: Profile } | { readonly schema: Uint8Array; readonly layouts: readonly unknown[] };

/** A plan for the whole file, and the layouts of the splits that it can be read in instead. */
export interface FilePlan extends ReadPlan {
  readonly layouts?: readonly unknown[];
}

export async function profileFile(
  file: OpenFile,
  reader: TabularReader,
  context: ReadContext,
): Promise<FileProfile> {
  try {
    if (reader.profile) return { profile: await reader.profile(file, context) };
    // Whatever the reader has to say, it will say again when the file is read.
    const { schema, layouts } = (await reader.outline?.(file, quiet(context))) ?? {
      schema: await firstSchema(file, reader, quiet(context)),
      layouts: [],
    };
    return { schema: schemaBytes(schema), layouts };
  } catch (error) {
    throw inFile(error, file.name);
  }
}

/** Gives a context for a pass whose rows the run doesn't take. Nothing that a reader says or marks in it has any effect. */
export function quiet(context: ReadContext): ReadContext {
  return {
    ...context,
    ...{ report: () => undefined, reject: () => true, progress: () => undefined },
    ...{ explain: undefined, speculate: undefined, checkpoint: undefined, notes: undefined },
  };
}

/** Makes each file's plan from the profiles of all the files, which one reader must have made. */
export async function plansOf(
  files: readonly FileProfile[],
  context: ReadContext,
  readAgain: ReadAgain,
): Promise<FilePlan[]> {
  const profiles = files.flatMap((file) => ('profile' in file ? [file.profile] : []));
  if (profiles.length > 0) return settleColumns(profiles, context, readAgain);
  return files.flatMap((file) =>
    'schema' in file ? [{ schema: schemaIn(file.schema), layout: undefined, layouts: file.layouts }] : [],
  );
}

/** Gives the columns of the whole table, or undefined if it has only one file. */
export function columnsOfAll(
  inputs: readonly InputFile[],
  plans: readonly ReadPlan[],
  context: ReadContext,
): Schema | undefined {
  if (inputs.length === 1) return undefined;
  // The many parts of a folder mostly have the same columns, and share one schema.
  let last: { own: Schema; key: string; schema: Schema } | undefined;
  const schemaOf = (at: number) => {
    const [own, { partition }] = [plans[at].schema, inputs[at]];
    const key = JSON.stringify([partition?.order, partition?.values.map(({ name, type }) => [name, type])]);
    if (last?.own !== own || last.key !== key)
      last = { own, key, schema: withPartition(new Batch(tableOf(own, [])), inputs[at]).schema };
    return last.schema;
  };
  return sharedSchema(
    inputs.map(({ path }, at) => ({ path, schema: schemaOf(at) })),
    context,
  );
}

async function firstSchema(file: OpenFile, reader: TabularReader, context: ReadContext): Promise<Schema> {
  for await (const { table } of reader.read(file, context)) return table.schema;
  return new Schema([]);
}
