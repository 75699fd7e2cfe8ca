import type { FileSystem, ReadContext, TabularReader } from '@rowmill/core';
import { counted } from '@rowmill/core/advanced';
import { FileSystemError } from '../errors.js';
import { extensionOf } from '../glob.js';
import { dataAmong } from '../read/data-among.js';
import type { InputFile } from '../read/input-file.js';
import { TableFormatGuard } from '../read/table-formats.js';
import { Folder } from './folder.js';
import { columnsOf } from './layout.js';
import { readManifest } from './manifest.js';
import { typedPartitions } from './partition-types.js';
import { isOwnPart } from './tags.js';

type ReaderOf = (extension: string) => TabularReader | undefined;

/** Lists a folder's live parts. If it has no manifest, those are all its files of one format. */
export async function listParts(
  path: string,
  storage: FileSystem,
  readerOf: ReaderOf,
  context: ReadContext,
): Promise<InputFile[]> {
  const guard = new TableFormatGuard(storage);
  const folder = new Folder(path, guard.watched);
  // The manifest is written before its first part is, so reading it after the listing accounts for every part that was
  // listed.
  const found = await folder.files();
  await guard.check(
    path,
    found.map((name) => path + name),
  );
  const manifest = await readManifest(folder);
  const isData = (name: string) => readerOf(extensionOf(name)) !== undefined;
  const names = manifest?.parts.map((part) => part.path) ?? dataAmong(found, readerOf);
  const refuse = (message: string) => new FileSystemError('MALFORMED_FILE', message, { file: path });

  const extensions = [...new Set(names.map(extensionOf))];
  if (!names.every(isData))
    throw refuse(`the folder's parts are ${extensions.join(' and ')} files. Set format to theirs.`);
  if (new Set(extensions.map(readerOf)).size > 1)
    throw refuse(`the folder has ${extensions.join(' and ')} files. Set format to those that are the table.`);

  const live = new Set(names);
  const others = found.filter((name) => !live.has(name) && !(manifest && isOwnPart(name)));
  const alike = others.filter((name) => extensions.includes(extensionOf(name)));
  const tell = (severity: 'info' | 'warning', files: readonly string[], why: string) => {
    if (files.length === 0) return;
    const message = `skipped ${counted(files.length, 'file')} ${why}`;
    context.report({ severity, code: 'UNEXPECTED_FILE', file: path + files[0], message });
  };
  tell('warning', alike, "that the folder's manifest doesn't list");
  tell(
    'info',
    others.filter((name) => !extensions.includes(extensionOf(name))),
    "of another format than the parts'",
  );

  const known = manifest?.layout ? columnsOf(manifest.layout, path) : [];
  const order = known.map(({ name }) => name);
  const partitions = await typedPartitions(names, known, path, context);
  return names.map((name, at) => ({ path: path + name, partition: { values: partitions[at], order } }));
}
