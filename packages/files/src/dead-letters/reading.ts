import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { schemaBytes, unpackSchema } from '@rowmill/columns/internal';
import type { Reading } from '@rowmill/core/advanced';
import { FileSystemError } from '../errors.js';

const MOST_BYTES = 64 * 2 ** 20;

/**
 * Encodes how a row was read, for its entry. It is the hints as JSON, a line break and the schema as an Arrow stream,
 * deflated and in Base64.
 */
export function readingText({ schema, hints = {} }: Reading): string {
  return deflateRawSync(
    Buffer.concat([Buffer.from(`${JSON.stringify(hints)}\n`), schemaBytes(schema)]),
  ).toString('base64');
}

export function readingOfEntry(
  { entry, line }: { entry: { read_as?: string }; line: number },
  file: string,
): Required<Reading> {
  try {
    const bytes = inflateRawSync(Buffer.from(entry.read_as ?? '', 'base64'), { maxOutputLength: MOST_BYTES });
    const end = bytes.indexOf('\n');
    const schema = unpackSchema(bytes.subarray(end + 1));
    return { schema, hints: JSON.parse(bytes.toString('utf8', 0, end)) as Required<Reading>['hints'] };
  } catch {
    throw new FileSystemError('MALFORMED_FILE', "this entry's read_as is missing or damaged", { file, line });
  }
}
