import { posix } from 'node:path';
import { RowmillError } from '@rowmill/core';

/** An account on a server. */
export interface Account {
  readonly user: string;
  readonly host: string;
  readonly port: number;
}

/** A path on a server. One that doesn't start with `/` starts in the account's home folder. */
export interface Location {
  readonly account: Account;
  readonly path: string;
}

const URL_PARTS = /^sftp:\/\/([^/]+)@(?:\[([\da-f:.]+)\]|([\w.-]+))(?::(\d{1,5}))?(\/.*)?$/is;

/** Takes apart `sftp://user@host:port/path`. The path is taken as it is, with no escapes, so that a listed name can be joined to it. */
export function locationOf(url: string): Location {
  const refuse = (message: string) => new RowmillError('CONFIG_INVALID', message, { file: url });
  const [, user, address, host = address, port = '22', path = '/~/'] = URL_PARTS.exec(url) ?? [];
  if (!user || Number(port) > 65_535) throw refuse('a path on an SFTP server must be sftp://USER@HOST/PATH');
  if (user.includes(':'))
    throw refuse("a password can't be in the path. Name its variable in the storage's password_env.");
  return {
    account: {
      user: user.replace(/(%[\da-f]{2})+/gi, unescaped),
      host: host.toLowerCase(),
      port: Number(port),
    },
    path: posix.normalize(path.replace(/^\/~(\/+|$)/, './')).replace(/(?<=.)\/$/, ''),
  };
}

function unescaped(escapes: string): string {
  return Buffer.from(escapes.replaceAll('%', ''), 'hex').toString();
}

/** Names a server as `known_hosts` does. */
export function hostNameOf({ host, port }: Account): string {
  return port === 22 ? host : `[${host}]:${port}`;
}
