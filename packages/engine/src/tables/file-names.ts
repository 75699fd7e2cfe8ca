import { hashOf } from '../plan/hash.js';

/** Matches what a path, a glob, a URL or Windows would take for more than a letter of a name. */
const UNSAFE = /[\p{Cc}"#%*/:<=>?[\\\]{|}]|^[ .~-]|[ .]$|^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$))./giu;
/** File systems take 255 bytes, and the extension needs some. */
const MOST_BYTES = 200;

/**
 * Gives each table a name that is safe for one file or folder, on any system. Characters that could choose another path
 * are written as in a URL, such as `%2F`. So are the capitals and accents of names that some file systems take for one.
 *
 * @example
 * fileNamesOf(['orders', '../up']); // ['orders', '%2E.%2Fup']
 */
export function fileNamesOf(tables: readonly string[]): string[] {
  const fold = (name: string) => name.normalize('NFD').toUpperCase().toLowerCase();
  const alike = new Map<string, number>();
  for (const name of tables) alike.set(fold(name), (alike.get(fold(name)) ?? 0) + 1);
  return tables.map((table) => {
    const safe = table.replace(UNSAFE, escaped) || '%00';
    const distinct =
      alike.get(fold(table)) === 1
        ? safe
        : safe.replace(/%..|[A-Z\P{ASCII}]/gu, (part) => (part.startsWith('%') ? part : escaped(part)));
    if (Buffer.byteLength(distinct) <= MOST_BYTES) return distinct;
    return `${[...distinct].slice(0, MOST_BYTES / 5).join('')}-${hashOf(table).slice(0, 16)}`;
  });
}

function escaped(character: string): string {
  return Buffer.from(character).toString('hex').toUpperCase().replace(/../g, '%$&');
}
