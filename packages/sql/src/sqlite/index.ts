import type { Database } from 'better-sqlite3';
import type { Dialect } from '../dialect.js';
import { cascades, describe } from './catalog.js';
import { explain } from './errors.js';
import { keys } from './keys.js';
import { openLoader } from './load.js';
import { quote } from './quote.js';
import { read } from './read.js';
import { typeFor } from './types.js';

export const sqlite: Dialect<Database> = {
  sharesConnection: true,
  opaque: /'[^']*'|"[^"]*"|`[^`]*`|\[[^\]]*\]|--[^\n]*|\/\*.*?\*\//s,
  placeholder: () => '?',
  quote,
  execute: (database, sql) => Promise.resolve(database.exec(sql)),
  explain,
  allowsNullKeys: true,
  keys,
  read,
  describe,
  cascades,
  typeFor,
  openLoader,
};
