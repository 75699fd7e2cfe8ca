import * as z from 'zod';
import { type BuildContext, camelCased, defineComponent, definePlugin, type FileSystem } from '@rowmill/core';
import own from '@rowmill/files/package.json' with { type: 'json' };
import { FileSink } from './file-sink.js';
import { FileSource } from './file-source.js';
import { LocalFileSystem } from './local-file-system.js';
import { LocalWorkspace } from './local-workspace.js';
import { deadLetterSettings } from './options.js';
import { StandardStreams } from './standard-streams.js';

const fileOptions = z.strictObject({
  path: z
    .string()
    .min(1)
    .refine((path) => !path.endsWith('/'), 'must name a file, not a folder')
    .describe('The file, a glob to read, or - for standard input or output'),
});

const localOptions = z.strictObject({
  base_path: z.string().min(1).default('.').describe('The folder that the path is confined to'),
});

// Opened by name, /dev/stdout would be replaced if it is a file, and refused if it is a socket.
const STANDARD_PATHS = ['-', '/dev/stdin', '/dev/stdout'];

async function storageFor(path: string, context: BuildContext): Promise<FileSystem> {
  const chosen = await context.storage();
  if (chosen && path !== '-') return chosen;
  return STANDARD_PATHS.includes(path) ? new StandardStreams() : new LocalFileSystem(undefined, context);
}

export default definePlugin({
  name: own.name,
  version: own.version,
  apiVersion: 1,
  sources: {
    file: defineComponent({
      options: fileOptions.extend({
        only_new: z
          .boolean()
          .default(false)
          .describe('Whether the files that earlier runs loaded are skipped'),
      }),
      usesFiles: true,
      create: async ({ path, only_new: onlyNew }, context) =>
        new FileSource(path, await storageFor(path, context), await context.reader(), { onlyNew }),
    }),
  },
  sinks: {
    file: defineComponent({
      options: fileOptions.extend({
        overwrite: z.boolean().default(true).describe('Whether a file that is already there is replaced'),
      }),
      usesFiles: true,
      create: async ({ path, overwrite }, context) =>
        new FileSink(path, await storageFor(path, context), await context.writer(), { overwrite }),
    }),
  },
  deadLetters: {
    file: defineComponent({
      options: deadLetterSettings.extend({
        path: fileOptions.shape.path
          .refine((path) => path !== '-', "can't be standard output")
          .describe('A file of JSON Lines'),
      }),
      async create({ path, ...settings }, { folder }) {
        const { DeadLetterFile } = await import('./dead-letters/dead-letter-file.js');
        return new DeadLetterFile(path, camelCased(settings), folder);
      },
    }),
  },
  workspaces: { local: { create: (_, { folder }) => new LocalWorkspace(folder) } },
  storages: {
    local: defineComponent({
      options: localOptions,
      create: ({ base_path }, context) => new LocalFileSystem(base_path, context),
    }),
  },
});
