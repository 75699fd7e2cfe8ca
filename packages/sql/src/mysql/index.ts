import type { Connection } from 'mysql2';
import type { Dialect } from '../dialect.js';
import { cascades, describe, unlinkRows } from './catalog.js';
import { pin, query, quote } from './driver.js';
import { explain } from './errors.js';
import { keys, tryLock } from './keys.js';
import { openLoader } from './load.js';
import { read } from './read.js';
import { typeFor } from './types.js';

const TABLE_OPTIONS = ' engine = InnoDB character set utf8mb4';

export const mysql: Dialect<Connection> = {
  commitsDdl: true,
  tableOptions: TABLE_OPTIONS,
  opaque: /'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|`[^`]*`|(?:--(?=\s|$)|#)[^\n]*|\/\*.*?\*\//s,
  placeholder: () => '?',
  quote,
  execute: query,
  // The connection's own `destroy` waits for the server to finish sending.
  destroy: (connection) => void (connection as Connection & { stream: { destroy(): void } }).stream.destroy(),
  explain,
  longText: 'longtext',
  keys,
  tryLock,
  read,
  describe,
  cascades,
  unlinkRows,
  typeFor,
  createStage(stage, definitions, copied) {
    // The outer join lets each column be null, as one that counts up by itself may be in the rows.
    const rows =
      copied &&
      ` select t.${copied.names.join(', t.')} from (select 1) one left join ${copied.table} t on rand() > 1 limit 0`;
    return `create table ${stage} (${definitions.join(', ')})${TABLE_OPTIONS}${rows ?? ''}`;
  },
  beImpatient: (session) => pin(session, { lock_wait_timeout: '2' }),
  readWithoutLocks(session) {
    session.atClose('set session transaction isolation level repeatable read');
    return session.execute('set session transaction isolation level read committed');
  },
  openLoader,
};
