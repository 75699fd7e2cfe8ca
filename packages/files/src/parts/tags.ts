// Every file that a run puts in a folder of parts has the run's tag in its name. A later run can then tell from a
// name alone whether the file is Rowmill's, and whether anyone will come back for it.
import { hostname } from 'node:os';
import { crc32 } from 'node:zlib';
import type { RunIdentity, StageHints } from '@rowmill/core/advanced';
import { isAlive, THIS_PROCESS } from '../staged-names.js';

export const OWN_FOLDER = '_rowmill/';
export const MANIFEST = `${OWN_FOLDER}manifest`;
const TAG = /(?<=-)([\da-f]{12})[\da-f]{6}-(n[\da-f]{8}|p([\da-f]{8})_(\d+)_(\w*))(?=-)/;
const PART = new RegExp(`(^|/)part-${TAG.source}-[\\w-]+\\.[^/]*$`);
const LONGEST_WAIT_MS = 30 * 86_400_000;

const hashOf = (text: string) => crc32(text).toString(16).padStart(8, '0');

/** Gives a run's tag. It starts with the time, so that names sort in the order of their runs. */
export function tagOf({ id, owner }: RunIdentity): string {
  const digits = id.replaceAll('-', '');
  return `${digits.slice(0, 12)}${digits.slice(-6)}-${owner === undefined ? `p${hashOf(hostname())}_${THIS_PROCESS.join('_')}` : ownerTag(owner)}`;
}

export function ownerTag(owner: string): string {
  return `n${hashOf(owner)}`;
}

export function tagIn(name: string): string | undefined {
  return TAG.exec(name)?.[0];
}

/** Gives the hints for staging a file in a folder of parts. The leftovers of one with a tag go when its run is discarded. */
export function hintsFor(name: string): StageHints {
  return { isUnique: tagIn(name) !== undefined };
}

/** Tells whether Rowmill wrote a part, and so may delete it. */
export function isOwnPart(path: string): boolean {
  return PART.test(path);
}

/** Gives the folder of parts that a path is in, if it is the path of one of Rowmill's own parts. */
export function folderOfPart(path: string): string | undefined {
  return isOwnPart(path) ? path.replace(/([^/=]+=[^/]*\/)*[^/]*$/, '') : undefined;
}

/** Tells whether a tag's run has an owner, and so may be taken up again however its process ended. */
export function isResumable(tag: string): boolean {
  return tag.includes('-n');
}

/** Tells whether the run with `tag` will never go on, as far as the run with `ownTag` can know. */
export function isAbandoned(tag: string, ownTag: string): boolean {
  const [, time, owner, host, pid, mark] = TAG.exec(`-${tag}-`) ?? [];
  if (!time || tag === ownTag) return false;
  if (Date.now() - parseInt(time, 16) > LONGEST_WAIT_MS) return true;
  return isResumable(tag)
    ? ownTag.endsWith(owner)
    : host === hashOf(hostname()) && !isAlive(Number(pid), mark);
}
