// Runs pipeline files whose sources are the database in the variable FROM.
import { afterEach } from '@jest/globals';
import { Registry } from '@rowmill/core';
import csv from '@rowmill/csv';
import files from '@rowmill/files';
import json from '@rowmill/json';
import processors from '@rowmill/processors';
import sql from '@rowmill/sql';
import { PipelineBuilder } from '@rowmill/yaml-config';

export const from = (name, keys) => ({ type: 'sql', connection_url_env: 'FROM', table_name: name, ...keys });
export const into = (name, keys) => ({ ...from(name, keys), connection_url_env: 'TO', create_table: true });
export const codesOf = ({ validation }) => Array.from(validation.messages, ({ code }) => code);

/** Call it after `useDatabase`. Each run has connections of its own. */
export function usePipelines(scratch) {
  const builders = [];
  const close = () => Promise.all(builders.splice(0).map((builder) => builder.close()));
  afterEach(close);
  const build = (content, environment, { folder = scratch.folder, isDistributed = false } = {}) => {
    builders.push(new PipelineBuilder(new Registry([files, csv, json, processors, sql])));
    const file = { content: { version: 1, ...content }, folder };
    return builders.at(-1).build(file, { environment, isDistributed, threads: 0 });
  };
  return {
    build,
    run: async (content, environment, { folder, ...options } = {}) =>
      (await build(content, environment, { folder })).run(options).finally(close),
    replay: async (content, environment) => (await build(content, environment)).replay().finally(close),

    /** Does each job here, on a worker with its own connections, after `before` has been given it. */
    async distribute(content, environment, before = () => undefined, onWorker = {}) {
      const open = (own) => build(content, { ...environment, ...own }, { isDistributed: true });
      const worker = await (await open(onWorker)).openWorker();
      let splits = 0;
      const dispatcher = {
        async *dispatch(jobs) {
          for (const job of jobs) {
            await before(job);
            await worker.work(job);
            splits++;
            yield job;
          }
        },
      };
      const result = await (await open()).distribute(dispatcher).finally(() => worker.close());
      await close();
      return Object.assign(result, { splits });
    },
  };
}
