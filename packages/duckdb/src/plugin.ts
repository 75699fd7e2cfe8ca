import { defineComponent, definePlugin } from '@rowmill/core';
import own from '@rowmill/duckdb/package.json' with { type: 'json' };
import { Compute } from './compute.js';
import { Assert, Where } from './conditions.js';
import { DuckDbSource } from './duckdb-source.js';
import { assertOptions, computeOptions, queryOptions, whereOptions } from './options.js';

/**
 * The plugin that offers `compute`, `where`, `assert` and the source `duckdb` to pipeline files. A pipeline that is
 * written in code uses the classes instead.
 *
 * @example
 * import duckdb from '@rowmill/duckdb';
 * const registry = new Registry([files, csv, processors, duckdb]);
 */
export default definePlugin({
  name: own.name,
  version: own.version,
  apiVersion: 1,
  sources: {
    duckdb: defineComponent({
      options: queryOptions,
      incidental: ['memory_limit'],
      create: ({ query, parameters, memory_limit: memoryLimit }) =>
        new DuckDbSource(query, { parameters, memoryLimit }).verify(),
    }),
  },
  processors: {
    compute: defineComponent({
      options: computeOptions,
      create: ({ columns, ...options }, context) =>
        new Compute(
          context.inOrder ? new Map(context.inOrder('columns', columns)) : columns,
          options,
        ).verify(),
    }),
    where: defineComponent({
      options: whereOptions,
      create: ({ condition, ...options }) => new Where(condition, options).verify(),
    }),
    assert: defineComponent({
      options: assertOptions,
      create: ({ condition, ...options }) => new Assert(condition, options).verify(),
    }),
  },
});
