/** Returns whether a path is an `http://` or `https://` URL. Such a path is never a glob or a folder. */
export function isWebUrl(path: string): boolean {
  return /^https?:\/\//i.test(path);
}

/**
 * Returns a web URL without its userinfo, query and fragment, which often hold secrets. Any other path is
 * returned as it is.
 *
 * @example
 * withoutQuery('https://me:secret@example.com/a.csv?sig=1'); // 'https://example.com/a.csv'
 */
export function withoutQuery(path: string): string {
  return isWebUrl(path) ? path.replace(/\/\/(?:[^/?#]*@)?([^?#]*).*/s, '//$1') : path;
}
