import { Batch, Registry } from '@rowmill/core';
import csv from '@rowmill/csv';
import { diff, Pipeline } from '@rowmill/engine';
import files, { LocalWorkspace } from '@rowmill/files';
import json from '@rowmill/json';
import parquet from '@rowmill/parquet';
import processors from '@rowmill/processors';
import sql from '@rowmill/sql';
import xlsx from '@rowmill/xlsx';
import { PipelineBuilder } from '@rowmill/yaml-config';

export const file = (path, keys?) => ({ type: 'file', path, ...keys });
export const table = (name, keys?) => ({ type: 'sql', connection_url_env: 'DB', table_name: name, ...keys });
export const counts = (same, changed = 0, missing = 0, extra = 0) => ({ same, changed, missing, extra });
export const onlyTable = ({ tables }) => [...tables.values()][0];

export const sourceOf = (...tables) => ({
  async *read() {
    for (const each of tables) yield new Batch(each);
  },
});

export const compare = (a, b, options?) =>
  diff({ a, b, workspace: new LocalWorkspace(), threads: 0, ...options });

/** Builds descriptions in a scratch folder, with `DB` as the URL of a database. */
export function describing(scratch, database?) {
  async function using(use) {
    const builder = new PipelineBuilder(new Registry([files, csv, json, parquet, xlsx, processors, sql]));
    const build = (how, content) =>
      builder[how](
        { content: { version: 1, ...content }, folder: scratch.folder, file: 'p.yaml' },
        { threads: 0, environment: { DB: database?.url } },
      );
    /** Takes a description, or a source that is built already. */
    const sides = async (source, sink = file('unused.csv')) => {
      const { tables } = await build('buildParts', {
        source: source.read ? file('unused.json') : source,
        sink,
      });
      const [built] = tables.values();
      return { source: source.read ? source : built.source, sink: built.sink };
    };
    return use(build, sides).finally(() => builder.close());
  }
  const succeeded = (result) => {
    if (result.isFailure) throw result.raised;
  };
  return {
    run: (content) => using(async (build) => succeeded(await (await build('build', content)).run())),
    verify: (content, options?) => using(async (build) => (await build('build', content)).verify(options)),
    copy: (from, to) =>
      using(async (_, sides) =>
        succeeded(await new Pipeline({ ...(await sides(from, to)), threads: 0 }).run()),
      ),
    diff: (a, b, options?) =>
      using(async (_, sides) => compare((await sides(a)).source, (await sides(b)).source, options)),
  };
}
