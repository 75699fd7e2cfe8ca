import * as z from 'zod';
import {
  type BuildContext,
  defineComponent,
  definePlugin,
  type FileSystem,
  RowmillError,
  type Sink,
} from '@rowmill/core';
import { camelCased, durationOption } from '@rowmill/core/advanced';
import own from '@rowmill/files/package.json' with { type: 'json' };
import { FileSink } from './file-sink.js';
import { FileSource } from './file-source.js';
import { extensionOf } from './glob.js';
import { LocalFileSystem } from './local-file-system.js';
import { LocalWorkspace } from './local-workspace.js';
import { deadLetterSettings, folderKeys, NEEDS_PARTITIONS } from './options.js';
import { StandardStreams } from './standard-streams.js';

const path = z.string().min(1);
const isFolder = (given: unknown) => typeof given === 'string' && given.endsWith('/');

const sinkOptions = z
  .strictObject({
    path: path.describe('The file, a folder of parts that ends in /, or - for standard output'),
    overwrite: z
      .boolean()
      .optional()
      .describe('Whether a file that is already there is replaced, as it is by default'),
    ...folderKeys,
    mode: folderKeys.mode.optional().describe(folderKeys.mode.description as string),
  })
  .refine(...NEEDS_PARTITIONS)
  .superRefine((options, context) => {
    const complain = (key: string, message: string) =>
      context.addIssue({ code: 'custom', path: [key], message });
    if (!isFolder(options.path)) {
      for (const key of Object.keys(folderKeys).filter(
        (each) => options[each as keyof typeof folderKeys] !== undefined,
      ))
        complain(key, 'is for a folder of parts, whose path ends in /');
    } else if (options.overwrite !== undefined) complain('overwrite', 'is for a file. A folder has mode.');
    else if (!options.mode)
      complain('mode', 'is needed for a folder of parts. Use one of: append replace replace_partitions');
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

/** The plugin that gives pipeline files the `file` source, sink and dead letter, and the `local` storage and workspace. */
export default definePlugin({
  name: own.name,
  version: own.version,
  apiVersion: 1,
  // No format reads these extensions. Opening such a file tells the user what to do with it, which an unknown extension
  // would not.
  readAs: { '.zip': 'csv', '.bz2': 'csv', '.xz': 'csv', '.zst': 'csv' },
  sources: {
    file: defineComponent({
      options: z.strictObject({
        path: path.describe(
          'The file, a URL, a glob, a folder of parts that ends in /, or - for standard input',
        ),
        only_new: z
          .boolean()
          .default(false)
          .describe('Whether the files and rows that earlier runs loaded are skipped'),
        min_age: durationOption
          .optional()
          .describe('How long ago a file must have been written to be read, such as 5m'),
      }),
      usesFiles: true,
      incidental: ['min_age'],
      async create({ path, only_new: onlyNew, min_age: minAge }, context) {
        const [storage, readers] = [await storageFor(path, context), await context.readers()];
        return new FileSource(path, storage, readers.size > 0 ? readers : await context.reader(), {
          onlyNew,
          minAge,
          archives: await context.archives(),
        });
      },
    }),
  },
  sinks: {
    file: defineComponent({
      options: sinkOptions,
      usesFiles: true,
      incidental: ['max_file_size'],
      async create({ path, overwrite, mode, ...options }, context): Promise<Sink> {
        const [storage, writer] = [await storageFor(path, context), await context.writer()];
        const extension = (mode ? context.extension : extensionOf(path)) ?? '';
        if (writer.wrongExtensions?.includes(extension)) {
          const message = `Rowmill writes ${writer.extension} files, which other programs refuse to open under the name ${extension}. Use ${writer.extension} instead.`;
          throw new RowmillError('CONFIG_INVALID', message);
        }
        // A path may hold a variable's value. Only the new file of a replay, which never overwrites, needs its path stored.
        if (!mode) return new FileSink(path, storage, writer, { overwrite, storesPath: overwrite === false });
        const { FolderSink } = await import('./folder-sink.js');
        return new FolderSink(path, storage, writer, {
          ...camelCased(options),
          mode,
          extension: context.extension,
        });
      },
    }),
  },
  deadLetters: {
    file: defineComponent({
      options: deadLetterSettings.extend({
        path: path
          .refine((given) => !isFolder(given), 'must name a file, not a folder')
          .refine((given) => given !== '-', "can't be standard output")
          .refine((given) => !/^[a-z][a-z\d+.-]+:\/\//i.test(given), 'must be a file on this machine')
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
