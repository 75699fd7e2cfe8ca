import { FileSystemError } from '../errors.js';
import type { InputFile } from './input-file.js';
import type { Open } from './open-files.js';

/** Gives each file the extension that its storage reports, for a source whose path doesn't show its format. */
export async function withExtensions(files: readonly InputFile[], open: Open): Promise<InputFile[]> {
  const found = [];
  for (const input of files) {
    const file = input.extension === undefined ? await open(input.path) : undefined;
    await file?.close();
    found.push({ ...input, extension: input.extension ?? file?.extension });
  }
  return found;
}

export function unknownFormat(file: string): FileSystemError {
  const message =
    "neither the URL nor the server's headers show a format that can be read with these options. Set format, or --from-format.";
  return new FileSystemError('MALFORMED_FILE', message, { file });
}
