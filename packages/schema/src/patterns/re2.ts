import { createRequire } from 'node:module';
import type * as re2 from 're2js';

/** Loads RE2 with `require`, because few runs need it and a validator can't await an import. */
export function loadRe2(): typeof re2 {
  return createRequire(import.meta.url)('re2js') as typeof re2;
}
