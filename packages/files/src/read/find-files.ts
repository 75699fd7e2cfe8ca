import type { Context, FileSystem, ReadContext, TabularReader } from '@rowmill/core';
import { contentsOf, type Reached, soleMember } from '../archives/archives.js';
import { FileSystemError } from '../errors.js';
import { expandGlob, extensionOf } from '../glob.js';
import { dataAmong } from './data-among.js';
import type { InputFile } from './input-file.js';
import { TableFormatGuard } from './table-formats.js';

type ReaderFor = (extension: string) => TabularReader | undefined;

/** Lists the files at a path, which is a file's, a glob or, with `isFolder`, that of a folder of parts. */
export async function filesAt(
  path: string,
  isFolder: boolean,
  storage: FileSystem,
  readerFor: ReaderFor,
  context: ReadContext,
): Promise<InputFile[]> {
  if (isFolder) return (await import('../parts/list-parts.js')).listParts(path, storage, readerFor, context);
  const guard = new TableFormatGuard(storage);
  const paths = await expandGlob(path, guard.watched);
  // One file that is asked for by its own name is read wherever it lies.
  if (paths[0] !== path) await guard.check(path, paths);
  return paths.map((each) => ({ path: each }));
}

/** Lists the wanted members of some archives, or gives undefined if there is no archive. */
export async function membersAt(
  archives: AsyncIterable<Reached>,
  readerFor: ReaderFor,
  context: ReadContext,
): Promise<InputFile[] | undefined> {
  let found: InputFile[] | undefined;
  for await (const { archive, wanted, isOnly } of archives) {
    const members = wanted
      ? await filesAt(wanted, wanted.endsWith('/'), archive, readerFor, context)
      : [{ path: soleMember(archive, dataAmong(archive.paths, readerFor), context) }];
    if (members.length === 0) noMatch(archive.path, contentsOf(archive), isOnly, context);
    found ??= [];
    for (const member of members) found.push({ ...member, extension: extensionOf(member.path) });
  }
  const other = found?.find(
    ({ extension = '' }) => readerFor(extension) !== readerFor(found[0].extension ?? ''),
  );
  if (!other) return found;
  const message = `this member is not in the format of the first, which is a ${found?.[0].extension} file. Give a glob that matches one format.`;
  throw new FileSystemError('MALFORMED_FILE', message, { file: other.path });
}

/** One of several archives may lack the table, as a quiet day's does. The only one may not. */
function noMatch(file: string, contents: string, isOnly: boolean, context: Context): void {
  const message = `no member of this archive matches the path. ${contents}`;
  if (isOnly) throw new FileSystemError('FILE_NOT_FOUND', message, { file });
  context.report({ severity: 'warning', code: 'UNEXPECTED_FILE', file, message });
}
