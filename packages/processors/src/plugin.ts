import * as z from 'zod';
import type { TypeName } from '@rowmill/columns';
import { defineComponent, definePlugin, RowmillError } from '@rowmill/core';
import { isStandardSchema } from '@rowmill/core/advanced';
import own from '@rowmill/processors/package.json' with { type: 'json' };
import { AddColumns, addColumnsOptions } from './add-columns.js';
import type { AddedColumn } from './added-values.js';
import { Cast, castOptions } from './cast.js';
import { Dedupe, dedupeOptions } from './dedupe.js';
import { DropColumns, dropColumnsOptions } from './drop-columns.js';
import { DropNulls, dropNullsOptions } from './drop-nulls.js';
import { FilterRows, filterRowsOptions } from './filter-rows.js';
import { Lookup, lookupOptions } from './lookup.js';
import { MapRows, mapRowsSettings, type RowFunction } from './map-rows.js';
import { RenameColumns, renameColumnsOptions } from './rename-columns.js';
import { SelectColumns, selectColumnsOptions } from './select-columns.js';
import { TableSource, tableSourceOptions } from './table-source.js';
import { usersProcessor } from './users-processor.js';

/**
 * The plugin that offers the built-in processors to pipeline files, such as `select_columns`, `filter_rows` and
 * `map_rows`. Add it to the registry of a `PipelineBuilder`. A pipeline that is written in code uses the classes
 * instead.
 *
 * @example
 * import processors from '@rowmill/processors';
 * const registry = new Registry([files, csv, processors]);
 */
export default definePlugin({
  name: own.name,
  version: own.version,
  apiVersion: 1,
  sources: {
    table: defineComponent({ options: tableSourceOptions, create: ({ name }) => new TableSource(name) }),
  },
  processors: {
    select_columns: defineComponent({
      options: selectColumnsOptions,
      create: ({ columns }) => new SelectColumns(columns),
    }),
    rename_columns: defineComponent({
      options: renameColumnsOptions,
      create: ({ mapping }) => new RenameColumns(mapping),
    }),
    filter_rows: defineComponent({
      options: filterRowsOptions,
      create: ({ column, operator, value }, context) =>
        new FilterRows(column, operator, value, context.otherReading?.('value')),
    }),
    drop_columns: defineComponent({
      options: dropColumnsOptions,
      create: ({ columns }) => new DropColumns(columns),
    }),
    add_columns: defineComponent({
      options: addColumnsOptions,
      create: ({ columns }) => new AddColumns(columns as Record<string, AddedColumn>),
    }),
    drop_nulls: defineComponent({
      options: dropNullsOptions,
      create: ({ columns }) => new DropNulls(columns),
    }),
    cast: defineComponent({
      options: castOptions,
      create: ({ columns }) => new Cast(columns as Record<string, TypeName>),
    }),
    dedupe: defineComponent({ options: dedupeOptions, create: ({ columns }) => new Dedupe(columns) }),
    lookup: defineComponent({ options: lookupOptions, create: (options) => new Lookup(options) }),
    map_rows: defineComponent({
      options: mapRowsSettings.extend({
        function: z
          .string()
          .describe('A function from a record to a record or null, or a Standard Schema, as module:export'),
      }),
      async create(options, context) {
        const { value } = await context.load(options.function);
        const columns = options.columns as Record<string, TypeName>;
        if (isStandardSchema(value)) return new MapRows(value, columns);
        if (typeof value !== 'function' || /^class\b/.test(String(value))) {
          throw new RowmillError(
            'CONFIG_INVALID',
            `${options.function} must be a function or a Standard Schema`,
          );
        }
        return new MapRows(value as RowFunction, columns);
      },
    }),
    module: defineComponent({
      options: z.strictObject({ use: z.string().describe('A whole-batch processor, as module:export') }),
      create: async ({ use }, context) => usersProcessor(await context.load(use)),
    }),
  },
});
