import { defineComponent, definePlugin } from '@rowmill/core';
import own from '@rowmill/arrow/package.json' with { type: 'json' };
import { arrowWriterOptions } from './options.js';

/** The plugin manifest of the `arrow` format. Add it to a `Registry` to let pipeline files read and write Arrow IPC. */
export default definePlugin({
  name: own.name,
  version: own.version,
  apiVersion: 1,
  formats: {
    arrow: {
      extensions: ['.arrow', '.arrows', '.feather'],
      reader: { create: async () => new (await import('./arrow-reader.js')).ArrowReader() },
      writer: defineComponent({
        options: arrowWriterOptions,
        async create({ form }, { extension }) {
          const { ArrowWriter } = await import('./arrow-writer.js');
          return new ArrowWriter({ form: form ?? (extension === '.arrows' ? 'stream' : undefined) });
        },
      }),
    },
  },
});
