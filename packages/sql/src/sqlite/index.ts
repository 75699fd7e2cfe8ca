import type { Database } from 'better-sqlite3';
import type { Dialect } from '../dialect.js';
import { cascades, describe } from './catalog.js';
import { change, openEditor } from './editor.js';
import { explain } from './errors.js';
import { keys } from './keys.js';
import { listObjects } from './listing.js';
import { openLoader } from './load.js';
import { quote } from './quote.js';
import { read } from './read.js';
import { beginReading, connectApart, identify, suspendReading } from './snapshot.js';
import { typeFor } from './types.js';
import { widen } from './widen.js';

export const sqlite: Dialect<Database> = {
  sharesConnection: true,
  opaque: /'[^']*'|"[^"]*"|`[^`]*`|\[[^\]]*\]|--[^\n]*|\/\*.*?\*\//s,
  placeholder: () => '?',
  quote,
  execute: (database, sql) => Promise.resolve(database.exec(sql)),
  explain,
  isBusy: ({ code }) => code?.startsWith('SQLITE_BUSY') ?? false,
  foldName: (name) => name.replace(/[A-Z]+/g, (letters) => letters.toLowerCase()),
  // Knex's own BEGIN takes no lock, and a transaction that has read fails at once if it then finds the file busy.
  startWriting: (session) =>
    session.awaiting('the write lock on the SQLite file', () =>
      session.guard(() => {
        const { connection } = session;
        connection.exec(`${connection.inTransaction ? 'rollback; ' : ''}begin immediate`);
      }),
    ),
  allowsNullKeys: true,
  keys,
  beginReading,
  suspendReading,
  connectApart,
  identify,
  read,
  listObjects,
  describe,
  cascades,
  structure: async () => (await import('./structure.js')).structure,
  typeFor,
  widen,
  openLoader,
  openEditor,
  runStatement: change,
};
