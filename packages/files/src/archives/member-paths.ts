// A URL may not show where an archive's own path ends, so a member of an archive on the web can be named after a `#`.
import { type ArchiveReader, isWebUrl } from '@rowmill/core/advanced';
import { outerOf } from './archives.js';

/** Gives the member or the glob that follows a URL's `#`, if there is one. */
export function memberIn(given: string): string | undefined {
  return isWebUrl(given) ? /#(.+)/s.exec(given)?.[1] : undefined;
}

/**
 * Gives the path by which another source reads a member.
 * @param given This source's path, whose user and query a URL keeps.
 */
export function pathToMember(
  member: string,
  archive: string,
  given: string,
  readers: readonly ArchiveReader[],
): string {
  if (!isWebUrl(given)) return member;
  const [url, query = ''] = given.replace(/#.*/s, '').split(/(\?.*)/s);
  return `${outerOf(url, readers)}${query}#${member.slice(archive.length + 1)}`;
}
