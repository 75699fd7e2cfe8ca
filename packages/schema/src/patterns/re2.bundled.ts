import * as re2 from 're2js';

/** Gives RE2 from an import, because a bundler can't follow `createRequire`. */
export function loadRe2(): typeof re2 {
  return re2;
}
