import type { Client } from 'pg';
import type { Dialect } from '../dialect.js';
import { cascades, describe } from './catalog.js';
import { explain } from './errors.js';
import { keys, tryLock } from './keys.js';
import { openLoader } from './load.js';
import { quote } from './quote.js';
import { read } from './read.js';
import { typeFor } from './types.js';

export const postgres: Dialect<Client> = {
  opaque:
    /(?<!\w)[eE]'(?:[^'\\]|\\.|'')*'|'[^']*'|"[^"]*"|--[^\n]*|\/\*(?:\/\*.*?\*\/|.)*?\*\/|(?<![\w$])\$(?<tag>[A-Za-z_]\w*|)\$.*?\$\k<tag>\$/s,
  placeholder: (index) => `$${index}`,
  quote,
  execute: (client, sql) => client.query(sql),
  destroy(client) {
    // Knex drops a connection that has this mark, and would otherwise lend it again before its socket closes.
    Object.assign(client, { __knex__disposed: 'closed by Rowmill' });
    client.connection.stream.destroy();
  },
  explain,
  keys,
  tryLock,
  read,
  describe,
  cascades,
  typeFor,
  createStage(stage, definitions, copied) {
    const rows = copied ? `select ${copied.names.join(', ')} from ${copied.table}` : 'select';
    return `create unlogged table ${stage} as ${rows} limit 0; alter table ${stage} add ${definitions.join(', add ')}`;
  },
  beImpatient(session) {
    session.atClose('reset lock_timeout');
    return session.execute("set lock_timeout = '2s'");
  },
  openLoader,
};
