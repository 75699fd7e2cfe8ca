import type { Context } from '@rowmill/core';
import { counted, startOfRun } from '@rowmill/core/advanced';
import { FileSystemError } from '../errors.js';
import type { InputFile } from './input-file.js';
import type { Open } from './open-files.js';

/**
 * Leaves out the files that were written less than `seconds` before the run began. Counting from then, a resumed run
 * and the workers leave out the same ones.
 * @param isForLater Whether a later run adds the files that this one leaves out, so that no row is missing for good.
 */
export async function oldEnough(
  files: readonly InputFile[],
  { seconds, isForLater }: { seconds: number; isForLater: boolean },
  open: Open,
  context: Context,
): Promise<InputFile[]> {
  const latest = startOfRun(context.run).getTime() - 1000 * seconds;
  const [old, young]: InputFile[][] = [[], []];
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
    (file.modified.getTime() > latest ? young : old).push({ ...input, listed });
  }
  if (young.length === 0) return old;

  const file = young[0].path;
  const removesRows = ![undefined, 'append', 'upsert'].includes(context.sinkMode);
  if (removesRows && !isForLater && old.length > 0) {
    const message =
      "this file is newer than min_age, and without it the sink's mode would remove its rows. Run again later.";
    throw new FileSystemError('SOURCE_CHANGED', message, { file });
  }
  const message = `left ${counted(young.length, 'file')} alone that may still be uploading, being newer than min_age`;
  context.report({ severity: isForLater ? 'info' : 'warning', code: 'FILE_TOO_NEW', file, message });
  return old;
}
