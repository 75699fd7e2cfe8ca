import type { Context, ReadContext } from '@rowmill/core';
import { counted, startOfRun } from '@rowmill/core/advanced';
import { FileSystemError } from '../errors.js';
import type { Found, InputFile } from './input-file.js';
import type { Open } from './open-files.js';

/** Counting from the start of the run, a resumed run and the workers leave out the same files. */
function isYoung(modified: Date, seconds: number, { run }: Context): boolean {
  return modified.getTime() > startOfRun(run).getTime() - 1000 * seconds;
}

/** Tells whether a file is known to have been written less than `seconds` before the run began. */
export async function mayBeUploading(
  path: string,
  seconds: number,
  open: Open,
  context: Context,
): Promise<boolean> {
  const file = await open(path);
  await file.close();
  return file.modified !== undefined && isYoung(file.modified, seconds, context);
}

/**
 * Leaves out the files that were written less than `seconds` before the run began.
 * @param isForLater Whether a later run adds the files that this one leaves out, so that no row is missing for good.
 */
export async function oldEnough(
  { files, unfinished }: Found,
  { seconds, isForLater }: { seconds: number; isForLater: boolean },
  open: Open,
  context: ReadContext,
): Promise<InputFile[]> {
  const [old, young]: InputFile[][] = [[], unfinished.map((path) => ({ path }))];
  for (const input of files) {
    const file = await open(input.path);
    await file.close();
    if (!file.modified)
      throw new FileSystemError(
        'READ_FAILED',
        "min_age needs the time of the file's last change, which its storage doesn't give",
        {
          file: input.path,
        },
      );
    // A file that is written again after this is then refused, like any that changes during a run.
    const listed = { version: file.version, size: file.size };
    (isYoung(file.modified, seconds, context) ? young : old).push({ ...input, listed });
  }
  if (young.length === 0) return old;

  const file = young[0].path;
  if (!isForLater && old.length > 0 && (await context.needsEveryRow?.())) {
    const message =
      'this file is newer than min_age, and without it the destination would lose rows or get wrong values. Run again later.';
    throw new FileSystemError('SOURCE_CHANGED', message, { file });
  }
  const message = `left ${counted(young.length, 'file')} alone that may still be uploading, being newer than min_age`;
  context.report({ severity: isForLater ? 'info' : 'warning', code: 'FILE_TOO_NEW', file, message });
  return old;
}
