import { posix } from 'node:path';
import type { Source } from '@rowmill/core';
import type { RestSettings } from '../options.js';

/** Gives what is known of a `rest` source from its options alone. */
export function traitsOf({ url, incremental }: RestSettings) {
  return {
    name: (URL.canParse(url) && posix.parse(new URL(url).pathname).name) || 'rows',
    resumes: "an API's pages may hold other rows when they are asked for again",
    splitter: 'each page of an API is found from the one before',
    increments: incremental && 'overlapping',
    versions: incremental && { mayHaveKey: incremental.key !== undefined },
  } satisfies Partial<Source>;
}
