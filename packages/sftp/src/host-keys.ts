import { createHash, createHmac } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import path from 'node:path';
import { codeOf, RowmillError } from '@rowmill/core';
import { type Account, hostNameOf } from './location.js';
import { HOST_KEY } from './options.js';

/** A key that a server is known by. Its type is unknown if only its fingerprint was given. */
interface KnownKey {
  readonly fingerprint: string;
  readonly type?: string;
  readonly isRevoked?: boolean;
}

/** The keys that one server may present. */
export class HostKeys {
  private constructor(
    private readonly account: Account,
    private readonly known: readonly KnownKey[],
    /** Where the keys came from, for messages. */
    private readonly origin: string,
  ) {}

  static async of(
    account: Account,
    hostKey?: string | readonly string[],
    knownHosts?: string,
  ): Promise<HostKeys> {
    if (hostKey !== undefined) return new HostKeys(account, [hostKey].flat().map(givenKey), 'host_key');
    const files = knownHosts
      ? [knownHosts]
      : [path.join(homedir(), '.ssh/known_hosts'), '/etc/ssh/ssh_known_hosts'];
    const texts = files.map((file) =>
      readFile(file, 'utf8').catch((cause: unknown) => {
        if (!knownHosts && codeOf(cause) === 'ENOENT') return '';
        throw new RowmillError('CONFIG_INVALID', `known_hosts can't be read (${codeOf(cause)})`, {
          file,
          cause,
        });
      }),
    );
    const lines = (await Promise.all(texts)).flatMap((text) => text.split('\n'));
    return new HostKeys(
      account,
      lines.flatMap((line) => keyIn(line, hostNameOf(account)) ?? []),
      'known_hosts',
    );
  }

  /** Whether the server might prove itself with a key of this type. */
  mayHave(type: string): boolean {
    return this.known.some((key) => !key.isRevoked && (key.type ?? type) === type);
  }

  accepts(key: Buffer): boolean {
    const matches = this.#matching(key);
    return matches.length > 0 && !matches.some(({ isRevoked }) => isRevoked);
  }

  refusal(key: Buffer): RowmillError {
    const shown = `${typeOf(key)} key of ${hostNameOf(this.account)}, ${fingerprintOf(key)},`;
    const message =
      this.#matching(key).length > 0
        ? `the ${shown} is revoked in ${this.origin}.`
        : this.known.some(({ isRevoked }) => !isRevoked)
          ? `the ${shown} is not the one in ${this.origin}. The server has a new key, or another is posing as it. Ask its owner before you accept it.`
          : `the ${shown} is not known. If its owner confirms that fingerprint, give it as the storage's host_key, or add the server to known_hosts.`;
    return new RowmillError('HOST_KEY_REFUSED', message, { retryable: false });
  }

  #matching(key: Buffer): KnownKey[] {
    return this.known.filter(({ fingerprint }) => fingerprint === fingerprintOf(key));
  }
}

/** A key starts with the length of its type's name, and that name. */
export function typeOf(key: Buffer): string {
  return key.toString('latin1', 4, 4 + (key[3] ?? 0));
}

function fingerprintOf(key: Buffer): string {
  return `SHA256:${createHash('sha256').update(key).digest('base64').replace(/=$/, '')}`;
}

function publicKey(base64: string): KnownKey {
  const key = Buffer.from(base64, 'base64');
  return { fingerprint: fingerprintOf(key), type: typeOf(key) };
}

function givenKey(text: string): KnownKey {
  const [, fingerprint, base64] = HOST_KEY.exec(text) ?? [];
  return fingerprint ? { fingerprint } : publicKey(base64);
}

/** Reads a line of `known_hosts`, as sshd(8) describes it. ssh2 can't check certificates, so an authority's line gives nothing. */
function keyIn(line: string, host: string): KnownKey | undefined {
  const [, revoked, hosts, base64] = /^\s*(@revoked\s+)?([^\s#@]\S*)\s+\S+\s+(\S+)/.exec(line) ?? [];
  return hosts && isAbout(hosts, host)
    ? { ...publicKey(base64), isRevoked: revoked !== undefined }
    : undefined;
}

function isAbout(hosts: string, host: string): boolean {
  const [, salt, hash] = /^\|1\|(.+)\|(.+)$/.exec(hosts) ?? [];
  if (salt) return createHmac('sha1', Buffer.from(salt, 'base64')).update(host).digest('base64') === hash;
  const matching = hosts.split(',').filter((pattern) => {
    const source = pattern
      .replace(/^!/, '')
      .replace(/\W/g, (mark) => ({ '*': '.*', '?': '.' })[mark] ?? `\\${mark}`);
    return new RegExp(`^${source}$`, 'i').test(host);
  });
  return matching.length > 0 && !matching.some((pattern) => pattern.startsWith('!'));
}
