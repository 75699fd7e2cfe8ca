import { defineComponent, definePlugin } from '@rowmill/core';
import { camelCased } from '@rowmill/core/advanced';
import own from '@rowmill/sql/package.json' with { type: 'json' };
import { sinkOptions, sourceOptions } from './options.js';
import { sinkTraits, sourceTraits } from './traits.js';

const variables = ['connection_url_env'];
/** `validate` reads no variable, so it takes all such sinks to be on one database. */
const transactionKey = {};

/** The plugin that adds the source and the sink of `type: sql` to pipeline files. */
export default definePlugin({
  name: own.name,
  version: own.version,
  apiVersion: 1,
  sources: {
    sql: defineComponent({
      options: sourceOptions,
      incidental: ['split_rows', 'timeout', 'unchanging'],
      variables,
      forTables: (tables) =>
        tables.map(({ name, options }) => ('query' in options ? {} : { table_name: name })),
      traits: ({ table_name, order_by, incremental }) =>
        sourceTraits(table_name, { orderBy: order_by, incremental }),
      async create(
        {
          query,
          table_name: tableName = '',
          schema,
          parameters,
          order_by: orderBy,
          split_rows: splitRows,
          zero_dates_as_null: zeroDatesAsNull,
          unchanging,
          incremental,
          timeout,
          ...where
        },
        context,
      ) {
        const [{ connect }, { SqlSource }] = await Promise.all([
          import('./connect/connect.js'),
          import('./source/sql-source.js'),
        ]);
        return new SqlSource(await connect(where, context), query ?? { tableName, schema }, {
          parameters,
          orderBy,
          splitRows,
          zeroDatesAsNull,
          unchanging,
          incremental,
          timeout,
        });
      },
    }),
  },
  sinks: {
    sql: defineComponent({
      options: sinkOptions,
      variables,
      incidental: ['create_table', 'add_columns', 'commit', 'timeout'],
      // Among a database's tables, an empty one is no sign that something went wrong.
      forTables: (tables) =>
        tables.map(({ name, options }) => ({
          table_name: name,
          ...(options.mode === 'replace' && { allow_empty: true }),
        })),
      traits: (options) => ({
        ...sinkTraits({ ...options, partitionBy: options.partition_by }),
        transactionKey,
      }),
      async create({ connection_url, connection_url_env, table_name, ...settings }, context) {
        const [{ connect }, { SqlSink }] = await Promise.all([
          import('./connect/connect.js'),
          import('./sink/sql-sink.js'),
        ]);
        const knex = await connect({ connection_url, connection_url_env }, context, settings.create_table);
        return new SqlSink(knex, table_name, camelCased(settings));
      },
    }),
  },
});
