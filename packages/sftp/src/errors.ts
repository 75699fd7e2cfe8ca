import { RowmillError } from '@rowmill/core';
import { STATUS, statusOf } from './session.js';

export function changed(file: string): RowmillError {
  const message = 'the file changed while it was being read. Run again once it is complete, or set min_age.';
  return new RowmillError('SOURCE_CHANGED', message, { file });
}

export function whileReading<Result>(file: string, work: Promise<Result>): Promise<Result> {
  return work.catch((cause: unknown) => {
    if (statusOf(cause) !== STATUS.noSuchFile)
      throw explained(cause, 'READ_FAILED', "the file can't be read", file);
    const message = file.includes('\ufffd')
      ? "this file's name is not UTF-8, so it can't be opened. Rename it on the server."
      : 'there is no such file. Check the path, which starts at / or, after /~/, in the home folder.';
    throw new RowmillError('FILE_NOT_FOUND', message, { file, cause });
  });
}

export function whileWriting<Result>(file: string, work: Promise<Result>): Promise<Result> {
  return work.catch((cause: unknown) => {
    throw explained(cause, 'WRITE_FAILED', "the file can't be written", file);
  });
}

function explained(cause: unknown, code: string, what: string, file: string): unknown {
  const status = statusOf(cause);
  // A cancellation is a DOMException, whose code is a number too.
  if (status === undefined || cause instanceof DOMException) return cause;
  const advice =
    status === STATUS.permissionDenied
      ? "Check the account's permissions on the file and its folder."
      : code === 'WRITE_FAILED' && "The server's disk may be full.";
  return new RowmillError(
    code,
    `${what}: the server says "${(cause as Error).message}". ${advice || ''}`.trim(),
    {
      file,
      cause,
    },
  );
}
