import type { Connection } from 'mysql2';
import type { Dialect } from '../dialect.js';
import { cascades, describe, unlinkRows } from './catalog.js';
import { query, quote } from './driver.js';
import { explain } from './errors.js';
import { keys, tryLock } from './keys.js';
import { openLoader } from './load.js';
import { read } from './read.js';
import { typeFor } from './types.js';

export const mysql: Dialect<Connection> = {
  commitsDdl: true,
  tableOptions: ' engine = InnoDB character set utf8mb4',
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
  openLoader,
};
