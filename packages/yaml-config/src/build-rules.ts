import { type KeyPath, RowmillError, type Rules } from '@rowmill/core';
import { Column, isRecordCheck, TableRules } from '@rowmill/schema';
import type { PipelinePlan } from './check/check-pipeline.js';
import type { UserCode } from './user-code.js';

/** Runs some work, and if it fails, complains at this path and gives undefined. */
export type Attempt = <Result>(
  path: KeyPath,
  work: () => Promise<Result> | Result,
) => Promise<Result | undefined>;

export async function buildRules(
  { columns, settings }: PipelinePlan,
  userCode: UserCode,
  attempt: Attempt,
): Promise<Rules | undefined> {
  const load = async (reference: string) => {
    const loaded = await userCode.load(reference);
    const check = await loaded.instance();
    if (isRecordCheck(check)) return { name: loaded.name, check };
    throw new RowmillError(
      'CONFIG_INVALID',
      `${reference} must give an object with a validate or an isValid method`,
    );
  };
  const validators = [];
  for (const [index, reference] of settings.validators.entries())
    validators.push(await attempt(['validators', index], () => load(reference)));
  const options = {
    extraColumns: settings.extra_columns,
    validators: validators.filter((each) => each !== undefined),
  };
  return attempt(
    ['columns'],
    () =>
      new TableRules(
        columns.map(([name, declared]) => new Column(name, declared)),
        options,
      ),
  );
}
