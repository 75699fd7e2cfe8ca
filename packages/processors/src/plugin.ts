import { defineComponent, definePlugin } from '@rowmill/core';
import own from '@rowmill/processors/package.json' with { type: 'json' };
import { FilterRows, filterRowsOptions } from './filter-rows.js';
import { RenameColumns, renameColumnsOptions } from './rename-columns.js';
import { SelectColumns, selectColumnsOptions } from './select-columns.js';

export default definePlugin({
  name: own.name,
  version: own.version,
  apiVersion: 1,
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
      create: ({ column, operator, value }) => new FilterRows(column, operator, value),
    }),
  },
});
