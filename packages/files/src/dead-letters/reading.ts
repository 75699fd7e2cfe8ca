import { hash } from 'node:crypto';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { schemaBytes, unpackSchema } from '@rowmill/columns/internal';
import type { Reading } from '@rowmill/core/advanced';

const MOST_BYTES = 64 * 2 ** 20;

/** How rows were read, in the form that is stored. */
export interface StoredReading {
  /** What entries call it. */
  readonly digest: string;
  /** The hints as JSON, a line break and the schema as an Arrow stream, deflated and in Base64. */
  readonly text: string;
}

export function storedReading(text: string): StoredReading {
  return { digest: hash('sha256', text).slice(0, 16), text };
}

/** Gives a function that encodes readings, and is quick for one that is like the last. */
export function readingEncoder(): (reading: Reading) => StoredReading {
  let last: { reading: Reading; bytes: Buffer; stored: StoredReading } | undefined;
  return (reading) => {
    if (last?.reading === reading) return last.stored;
    const bytes = Buffer.concat([
      Buffer.from(`${JSON.stringify(reading.hints ?? {})}\n`),
      schemaBytes(reading.schema),
    ]);
    const stored = last?.bytes.equals(bytes)
      ? last.stored
      : storedReading(deflateRawSync(bytes).toString('base64'));
    last = { reading, bytes, stored };
    return stored;
  };
}

/** Decodes a stored reading's text. It gives undefined if that is damaged. */
export function decodeReading(text: string): Required<Reading> | undefined {
  try {
    const bytes = inflateRawSync(Buffer.from(text, 'base64'), { maxOutputLength: MOST_BYTES });
    const end = bytes.indexOf('\n');
    const schema = unpackSchema(bytes.subarray(end + 1));
    return { schema, hints: JSON.parse(bytes.toString('utf8', 0, end)) as Required<Reading>['hints'] };
  } catch {
    return undefined;
  }
}
