import { getSystemErrorMap } from 'node:util';
import { codeOf, isFailure, ReaderError, RowmillError } from '@rowmill/core';

/** The error for a file that could not be found, read or written. Its `code` says which, such as `FILE_NOT_FOUND`. */
export class FileSystemError extends RowmillError {
  override readonly name = 'FileSystemError';
}

/** The error for a path that leads out of the folder that it is confined to. Its `code` is `PATH_OUTSIDE_BASE`. */
export class PathValidationError extends RowmillError {
  override readonly name = 'PathValidationError';
}

const ADVICE: Record<string, string> = {
  ENOSPC: 'Free some space and run again.',
  EDQUOT: 'Free some space and run again.',
  EACCES: 'Check the permissions of the file and its folder.',
  EPERM: 'Check the permissions of the file and its folder, and that no other program has it open.',
  EBUSY: 'Close the program that has it open, and run again.',
  EISDIR: 'Give the path of a file, or end it in / for a folder of parts.',
};

export function isMissing(error: unknown): boolean {
  return ['ENOENT', 'ENOTDIR'].includes(codeOf(error) ?? '');
}

export function unlessMissing<Result>(work: Promise<Result>): Promise<Result | undefined> {
  return work.catch((error: unknown) => {
    if (!isMissing(error)) throw error;
    return undefined;
  });
}

export function isAFolder(file: string, code: 'READ_FAILED' | 'WRITE_FAILED'): FileSystemError {
  return new FileSystemError(code, `this is a folder. ${ADVICE.EISDIR}`, { file });
}

export function changed(file: string): FileSystemError {
  return new FileSystemError(
    'SOURCE_CHANGED',
    'the file changed while it was being read. Run again once it is complete.',
    { file },
  );
}

/** Adds the file's name to a `ReaderError` that has none. Other errors are returned as they are. */
export function inFile(error: unknown, file: string): unknown {
  if (!isFailure(error) || error.name !== 'ReaderError' || error.file !== undefined) return error;
  return new ReaderError(error.code, error.message, { ...error, file, cause: error.cause });
}

export function whileReading<Result>(file: string, work: Promise<Result>): Promise<Result> {
  return work.catch((cause: unknown) => {
    if (!isMissing(cause)) throw explained(cause, 'READ_FAILED', "the file can't be read", file);
    throw new FileSystemError('FILE_NOT_FOUND', 'there is no such file. Check the path.', { file, cause });
  });
}

export function whileWriting<Result>(file: string, work: Promise<Result>): Promise<Result> {
  return work.catch((cause: unknown) => {
    throw explained(cause, 'WRITE_FAILED', "the file can't be written", file);
  });
}

/**
 * Rewrites an error of the operating system, whose own message would name staging paths. Other errors are returned as
 * they are.
 */
export function explained(cause: unknown, code: string, what: string, file?: string): unknown {
  const known = getSystemErrorMap().get((cause as NodeJS.ErrnoException | undefined)?.errno ?? 0);
  if (!known) return cause;
  const [name, description] = known;
  return new FileSystemError(code, `${what}: ${description} (${name}). ${ADVICE[name] ?? ''}`.trim(), {
    file,
    cause,
  });
}
