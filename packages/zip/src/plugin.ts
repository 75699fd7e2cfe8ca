import { definePlugin } from '@rowmill/core';
import own from '@rowmill/zip/package.json' with { type: 'json' };

/** The plugin that lets pipeline files read inside zip archives. A pipeline that is written in code uses `ZipReader` instead. */
export default definePlugin({
  name: own.name,
  version: own.version,
  apiVersion: 1,
  archives: { zip: { create: async () => new (await import('./zip-reader.js')).ZipReader() } },
});
