import type { Socket } from 'node:net';
import type { Connection } from 'mysql2';
import type { Dialect } from '../dialect.js';
import { describe } from './catalog.js';
import { cascades, deleteRows } from './delete-rows.js';
import { PLAIN_ROWS, query, quote } from './driver.js';
import { change, openEditor } from './editor.js';
import { explain } from './errors.js';
import { keys } from './keys.js';
import { listObjects } from './listing.js';
import { openLoader } from './load.js';
import { ddl, describeLockWait, takeTurn, tryLock } from './locks.js';
import { read } from './read.js';
import { beginReading, identify } from './snapshot.js';
import { typeFor } from './types.js';
import { widen } from './widen.js';

const TABLE_OPTIONS = ' engine = InnoDB character set utf8mb4';

export const mysql: Dialect<Connection> = {
  commitsDdl: true,
  tableOptions: TABLE_OPTIONS,
  rowOptions: PLAIN_ROWS,
  opaque: /'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|`[^`]*`|(?:--(?=\s|$)|#)[^\n]*|\/\*.*?\*\//s,
  placeholder: () => '?',
  quote,
  execute: query,
  socketOf: (connection) => (connection as Connection & { stream: Socket }).stream,
  foldName: (name) => name.toLowerCase(),
  explain,
  longText: 'longtext',
  keys,
  tryLock,
  takeTurn,
  describeLockWait,
  ddl,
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
    // The outer join lets each column be null, as one that counts up by itself may be in the rows.
    const rows =
      copied &&
      ` select t.${copied.names.join(', t.')} from (select 1) one left join ${copied.table} t on rand() > 1 limit 0`;
    return `create table ${stage} (${definitions.join(', ')})${TABLE_OPTIONS}${rows ?? ''}`;
  },
  readCommitted(session) {
    session.atClose('set session transaction isolation level repeatable read');
    return session.execute('set session transaction isolation level read committed');
  },
  openLoader,
  openEditor,
  runStatement: change,
};
