import path from 'node:path';
import type { FileSystem, FolderEntry } from '@rowmill/core';
import { withoutPasswords } from '@rowmill/core/advanced';
import { withoutGz } from './gzip.js';

const WILDCARD = /[*?]|\[.+\]|\{.*,.*\}/;
/** Matches the names that wildcards pass over: hidden files, and those with which Excel marks a workbook as open. */
const PASSED_OVER = /^(\.|~\$)/;

/** The prefix with which Windows takes a long path. Its `?` is no wildcard. */
const LONG_PATH = /^\\\\\?\\/;

function isGlob(pattern: string): boolean {
  return WILDCARD.test(pattern.replace(LONG_PATH, ''));
}

/** Splits a pattern into the folder before its first wildcard, as it was written, and the names from there on. */
function partsOf(pattern: string): [folder: string, parts: string[]] {
  // Only in Windows' own paths does a backslash separate names. Elsewhere it escapes a wildcard.
  const parts = pattern.split(process.platform === 'win32' && !pattern.includes('://') ? /[\\/]/ : '/');
  const firstWild = parts.findIndex((part, at) => isGlob(part) && !(at === 2 && LONG_PATH.test(pattern)));
  const rest = parts.slice(firstWild);
  return [pattern.slice(0, pattern.length - rest.join('/').length), rest];
}

/** Gives the folder before a pattern's first wildcard, with its last `/`. It is empty where relative paths start. */
export function folderOf(pattern: string): string {
  return partsOf(pattern)[0];
}

/** Gives a file's extension in lower case and with its dot. For `a.csv.gz` it is `.csv`. */
export function extensionOf(file: string): string {
  return path.extname(withoutGz(file)).toLowerCase();
}

/** Names a table after its path. It gives `orders` for `data/orders.csv.gz`, for `orders-*.csv` and for `orders/*.csv`. */
export function tableNameOf(given: string): string {
  // The password is masked first, since the table's name could be a URL's user and password, and nothing would
  // recognise it there.
  const file = withoutPasswords(given);
  const { dir, name } = path.parse(withoutGz(file));
  if (!isGlob(file)) return name;
  const stem = name.split(/[*?[{]/)[0].replace(/[\s._-]+$/, '');
  return (
    stem || (dir.split(/[\\/]/).findLast((folder) => !isGlob(folder) && !/^\.*$/.test(folder)) ?? 'rows')
  );
}

/**
 * Lists the files that a pattern matches, in name order. A file or folder whose name is the pattern itself is taken
 * alone.
 */
export async function expandGlob(pattern: string, storage: FileSystem): Promise<string[]> {
  if (!isGlob(pattern) || !storage.list) return [pattern];
  const { default: picomatch } = await import('picomatch');
  const list = storage.list.bind(storage);
  const found = new Set<string>();

  async function walk(folder: string, [part, ...rest]: string[]): Promise<void> {
    if (rest.length > 0 && !isGlob(part)) return walk(`${folder}${part}/`, rest);
    const entries = await list(folder || '.');
    const isVisible = ({ name }: FolderEntry) => !PASSED_OVER.test(name) || PASSED_OVER.test(part);
    if (part === '**') {
      await walk(folder, rest.length > 0 ? rest : ['*']);
      for (const { name } of entries.filter((entry) => entry.isFolder && !entry.isLink && isVisible(entry)))
        await walk(`${folder}${name}/`, [part, ...rest]);
      return;
    }
    // Only the four wildcards are special, not what picomatch takes from regular expressions.
    const matches = picomatch(part.replace(/[()|+@]|^!/g, '\\$&'), { dot: true, posix: true });
    const candidates = entries.filter(({ isFolder }) => isFolder === rest.length > 0);
    const named = candidates.filter(({ name }) => name === part);
    for (const { name } of named.length > 0
      ? named
      : candidates.filter((entry) => isVisible(entry) && matches(entry.name))) {
      if (rest.length > 0) await walk(`${folder}${name}/`, rest);
      else found.add(folder + name);
    }
  }

  await walk(...partsOf(pattern));
  return [...found].sort();
}

/** Tells whether a path is a folder's. A storage that can't list, such as the web, has no folders. */
export function isFolderPath(path: string, storage: FileSystem): boolean {
  return path.endsWith('/') && storage.list !== undefined;
}
