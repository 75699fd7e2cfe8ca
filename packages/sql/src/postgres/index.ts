import type { Socket } from 'node:net';
import type { Client } from 'pg';
import type { Dialect } from '../dialect.js';
import { cascades, describe } from './catalog.js';
import { deleteRows } from './delete-rows.js';
import { openEditor } from './editor.js';
import { explain } from './errors.js';
import { keys } from './keys.js';
import { listObjects } from './listing.js';
import { change, openLoader } from './load.js';
import { ddl, describeLockWait, prepareInquiry, startWriting, takeTurn, tryLock } from './locks.js';
import { quote } from './quote.js';
import { read } from './read.js';
import { beginReading, identify } from './snapshot.js';
import { typeFor } from './types.js';
import { widen } from './widen.js';

export const postgres: Dialect<Client> = {
  opaque:
    /(?<!\w)[eE]'(?:[^'\\]|\\.|'')*'|'[^']*'|"[^"]*"|--[^\n]*|\/\*(?:\/\*.*?\*\/|.)*?\*\/|(?<![\w$])\$(?<tag>[A-Za-z_]\w*|)\$.*?\$\k<tag>\$/s,
  placeholder: (index) => `$${index}`,
  quote,
  execute: (client, sql) => client.query(sql),
  socketOf: (client) => client.connection.stream as Socket,
  refusesNul: true,
  explain,
  keys,
  startWriting,
  prepareInquiry,
  tryLock,
  takeTurn,
  describeLockWait,
  ddl,
  exportsSnapshots: true,
  beginReading,
  identify,
  read,
  listObjects,
  describe,
  cascades,
  deleteRows,
  structure: async () => (await import('./structure.js')).structure,
  typeFor,
  widen,
  createStage(stage, definitions, copied) {
    const rows = copied ? `select ${copied.names.join(', ')} from ${copied.table}` : 'select';
    return `create unlogged table ${stage} as ${rows} limit 0; alter table ${stage} add ${definitions.join(', add ')}`;
  },
  openLoader,
  openEditor,
  runStatement: change,
};
