import { existsSync } from 'node:fs';
import type { Knex } from 'knex';
import { RowmillError, type Source } from '@rowmill/core';

/** Gives a source that fails with `TABLE_NOT_FOUND` if its SQLite file is not there. Connecting would create that file. */
export function inExistingFile(source: Source, knex: Knex): Source {
  const { connection, userParams } = (knex.client as Knex.Client).config as {
    connection?: { filename?: string };
    userParams?: { file?: string };
  };
  const file = userParams?.file ?? connection?.filename;
  if (!file || /^(:memory:$|file:)/.test(file)) return source;
  return {
    name: source.name,
    identify: source.identify?.bind(source),
    async *read(context) {
      if (!existsSync(file))
        throw new RowmillError('TABLE_NOT_FOUND', "this table's database has not been created");
      yield* source.read(context);
    },
  };
}
