import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import path from 'node:path';
import ssh2, { type AnyAuthMethod } from 'ssh2';
import { codeOf, RowmillError } from '@rowmill/core';
import type { Credentials } from './options.js';

const USUAL_KEYS = ['id_ed25519', 'id_ecdsa', 'id_rsa'];

/** Resolves a path on this machine, which may start with `~/`. */
export function localPath(file: string, folder: string): string {
  return file.startsWith('~/') ? path.join(homedir(), file.slice(2)) : path.resolve(folder, file);
}

export function readKey(file: string, folder: string): Promise<Buffer> {
  return readFile(localPath(file, folder)).catch((cause: unknown) => {
    throw new RowmillError('CONFIG_INVALID', `private_key can't be read (${codeOf(cause)})`, { cause });
  });
}

/** Lists the ways to log in, in the order in which they are tried. A server may ask for both a key and a password. */
export async function loginsOf(username: string, given: Credentials): Promise<AnyAuthMethod[]> {
  const { privateKey, passphrase, password } = given;
  if (privateKey === undefined && password === undefined) return usualLogins(username);
  const logins: AnyAuthMethod[] = [];
  if (privateKey !== undefined) {
    const key = Buffer.from(privateKey);
    if (!isPrivateKey(key, passphrase)) {
      const message =
        "the private key can't be used. It must be in OpenSSH's or PEM form, with its passphrase if it has one.";
      throw new RowmillError('CONFIG_INVALID', message);
    }
    logins.push({ type: 'publickey', username, key, passphrase });
  }
  if (password !== undefined)
    logins.push(
      { type: 'password', username, password },
      // Servers that use PAM often take a password only in this way.
      {
        type: 'keyboard-interactive',
        username,
        prompt: (_name, _instructions, _language, prompts, answer) =>
          answer(prompts.map(({ echo }) => (echo ? '' : password))),
      },
    );
  return logins;
}

async function usualLogins(username: string): Promise<AnyAuthMethod[]> {
  const agent = process.env.SSH_AUTH_SOCK;
  const logins: AnyAuthMethod[] = agent ? [{ type: 'agent', username, agent }] : [];
  for (const name of USUAL_KEYS) {
    const key = await readFile(path.join(homedir(), '.ssh', name)).catch(() => undefined);
    if (key && isPrivateKey(key)) logins.push({ type: 'publickey', username, key });
  }
  return logins;
}

function isPrivateKey(key: Buffer, passphrase?: string): boolean {
  const parsed = ssh2.utils.parseKey(key, passphrase);
  return 'isPrivateKey' in parsed && parsed.isPrivateKey();
}
