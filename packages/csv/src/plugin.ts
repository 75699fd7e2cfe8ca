import { camelCased, defineComponent, definePlugin } from '@rowmill/core';
import own from '@rowmill/csv/package.json' with { type: 'json' };
import { CsvReader } from './csv-reader.js';
import { CsvWriter } from './csv-writer.js';
import { csvReaderOptions, csvWriterOptions } from './options.js';

function withTabs<Options extends { delimiter?: string }>(options: Options, extension?: string): Options {
  return extension === '.tsv' ? { ...options, delimiter: options.delimiter ?? '\t' } : options;
}

export default definePlugin({
  name: own.name,
  version: own.version,
  apiVersion: 1,
  formats: {
    csv: {
      extensions: ['.csv', '.tsv'],
      reader: defineComponent({
        options: csvReaderOptions,
        create: (options, { extension }) => new CsvReader(camelCased(withTabs(options, extension))),
      }),
      writer: defineComponent({
        options: csvWriterOptions,
        create: (options, { extension }) => new CsvWriter(camelCased(withTabs(options, extension))),
      }),
    },
  },
});
