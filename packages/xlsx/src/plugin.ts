import { defineComponent, definePlugin } from '@rowmill/core';
import { camelCased } from '@rowmill/core/advanced';
import own from '@rowmill/xlsx/package.json' with { type: 'json' };
import { xlsxReaderOptions, xlsxWriterOptions } from './options.js';
import { sheetNamesOf } from './sheet-names.js';

/**
 * The plugin manifest of the `xlsx` format. Add it to a `Registry` to let pipeline files read and write Excel
 * workbooks.
 */
export default definePlugin({
  name: own.name,
  version: own.version,
  apiVersion: 1,
  // Many exports named .xls are tab-separated text. A real .xls, .xlsb or .ods file is recognised once it is
  // opened, and refused as such.
  readAs: { '.xls': 'csv', '.xlsb': 'xlsx', '.ods': 'xlsx' },
  formats: {
    xlsx: {
      extensions: ['.xlsx'],
      otherExtensions: ['.xlsm'],
      reader: defineComponent({
        options: xlsxReaderOptions,
        create: async (options) => new (await import('./xlsx-reader.js')).XlsxReader(camelCased(options)),
      }),
      writer: defineComponent({
        options: xlsxWriterOptions,
        forTables(tables) {
          const unnamed = tables.filter(({ options }) => options.sheet === undefined);
          const names = sheetNamesOf(
            unnamed.map(({ name }) => name),
            tables.flatMap(({ options }) => (options.sheet as string | undefined) ?? []),
          );
          return tables.map(({ options }) => (options.sheet === undefined ? { sheet: names.shift() } : {}));
        },
        create: async (options) => new (await import('./xlsx-writer.js')).XlsxWriter(options),
      }),
    },
  },
});
