import { isFailure, ReaderError } from '@rowmill/core';
import { byteSize } from '@rowmill/core/advanced';

export function damaged(what: string, column?: string): ReaderError {
  return new ReaderError('MALFORMED_FILE', `this Arrow data is damaged: ${what}. Fetch it again.`, {
    column,
  });
}

export function cutShort(): ReaderError {
  const message =
    'this Arrow data is cut short. Fetch it again, or see that the program which writes it closes its writer.';
  return new ReaderError('MALFORMED_FILE', message);
}

export function unsupported(what: string, advice: string, column?: string): ReaderError {
  return new ReaderError('MALFORMED_FILE', `Rowmill doesn't read ${what}. ${advice}`, { column });
}

export function tooLarge(mostBytes: number): ReaderError {
  const message = `a record batch is larger than the limit of ${byteSize(mostBytes)}. Have the file written with smaller ones.`;
  return new ReaderError('LIMIT_EXCEEDED', message);
}

/** The layouts that Arrow for JavaScript lacks, by their numbers in the format's `Type`. */
const LAYOUTS: Readonly<Record<string, string>> = {
  22: 'run-end encoded',
  25: 'list view',
  26: 'large list view',
};

/** Runs a call into a library, which throws plain errors for bytes that it can't make sense of. */
export function decoding<Result>(what: string, decode: () => Result): Result {
  try {
    return decode();
  } catch (error) {
    if (isFailure(error)) throw error;
    const layout = LAYOUTS[/^Unrecognized type: .* \((\d+)\)$/.exec((error as Error).message)?.[1] ?? ''];
    if (layout) throw unsupported(`Arrow's ${layout} columns`, 'Have them cast to a plain type.');
    throw damaged(`${what} can't be decoded`);
  }
}
