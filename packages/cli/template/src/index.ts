import * as z from 'zod';
import { defineComponent, definePlugin } from '@rowmill/core';
import { Trim } from './trim.js';

export { Trim };

export default definePlugin({
  name: 'PLUGIN_NAME',
  version: '0.1.0',
  apiVersion: 1,
  processors: {
    PROCESSOR_TYPE: defineComponent({
      options: z.strictObject({
        columns: z.array(z.string()).describe('The text columns to trim'),
        characters: z.string().default(' ').describe('What to take off both ends'),
      }),
      create: ({ columns, characters }) => new Trim(columns, characters),
    }),
  },
});
