import { PROBLEMS_COLUMN, type Utf8File } from '@rowmill/columns/internal';
import type { ReaderSettings } from '../options.js';

const LONGEST_RECORD = 2 ** 20;
const TOKEN = /"(?:[^"\\]|\\.)*"|[{}]/g;

/** Returns the settings to read a file with. A mended file's records are at its top level, wherever the original's were. */
export async function settingsFor(file: Utf8File, settings: ReaderSettings): Promise<ReaderSettings> {
  if (settings.records === undefined) return settings;
  const head = Buffer.from(await file.read(0, LONGEST_RECORD));
  if (!head.includes(PROBLEMS_COLUMN)) return settings;
  let depth = 0;
  for (const [token] of head.toString().matchAll(TOKEN)) {
    if (token === '{') depth++;
    else if (token === '}' && --depth === 0) break;
    else if (depth === 1 && token === `"${PROBLEMS_COLUMN}"`)
      return { ...settings, records: undefined, parentFields: {} };
  }
  return settings;
}
