import * as z from 'zod';
import { type OptionsOf, timeoutOption } from '@rowmill/core/advanced';

/** A fingerprint as `ssh-keygen -l` prints it, or a public key, which may have a host before it and a comment after. */
export const HOST_KEY =
  /^(SHA256:[A-Za-z\d+/]{43})=?$|(?:^|\s)(?:ssh|ecdsa)-\S+\s+(AAAA[A-Za-z\d+/]+=*)(?:\s|$)/;

const hostKey = z
  .string()
  .regex(HOST_KEY, 'must be a fingerprint such as SHA256:…, or a public key such as ssh-ed25519 AAAA…');
const variable = z.string().regex(/^[A-Za-z_]\w*$/, 'must be the name of an environment variable');

const hostKeys = {
  host_key: z
    .union([hostKey, z.array(hostKey).min(1)])
    .optional()
    .describe("The server's fingerprint or public key, or several, in place of known_hosts"),
  known_hosts: z
    .string()
    .min(1)
    .optional()
    .describe("A file of servers' keys. By default, those that ssh reads"),
  timeout: timeoutOption.optional().describe('How long the server may stay silent. By default, 2m'),
};
const ONE_SOURCE_OF_KEYS = [
  (given: { host_key?: unknown; known_hosts?: unknown }) => !(given.host_key && given.known_hosts),
  { path: ['known_hosts'], message: 'must be left out with host_key' },
] satisfies Parameters<z.ZodType<object>['refine']>;

export const sftpSettings = z.strictObject(hostKeys).refine(...ONE_SOURCE_OF_KEYS);

export const sftpOptions = z
  .strictObject({
    ...hostKeys,
    private_key: z
      .string()
      .min(1)
      .refine(
        (path) => !path.includes('PRIVATE KEY'),
        'must be a path. For the key itself, use private_key_env.',
      )
      .optional()
      .describe("The path of a key to log in with. By default, the agent's keys and those in ~/.ssh"),
    private_key_env: variable.optional().describe('The variable that holds such a key itself'),
    passphrase_env: variable.optional().describe("The variable that holds the key's passphrase"),
    password_env: variable.optional().describe("The variable that holds the account's password"),
  })
  .refine(...ONE_SOURCE_OF_KEYS)
  .refine((given) => !(given.private_key && given.private_key_env), {
    path: ['private_key_env'],
    message: 'must be left out with private_key',
  })
  .refine((given) => !given.passphrase_env || (given.private_key ?? given.private_key_env), {
    path: ['passphrase_env'],
    message: 'needs private_key or private_key_env',
  });

/** How to log in. With neither a key nor a password, the agent's keys and those in `~/.ssh` are tried. */
export interface Credentials {
  /** A private key's content, not its path. */
  readonly privateKey?: string | Uint8Array;
  readonly passphrase?: string;
  readonly password?: string;
}

/**
 * The options of an `SftpFileSystem`. Without any, it trusts the servers and uses the keys that `ssh` does.
 *
 * @example
 * const storage = new SftpFileSystem({ hostKey: process.env.VENDOR_HOST_KEY, password: process.env.VENDOR_PASSWORD });
 */
export type SftpOptions = OptionsOf<typeof sftpSettings> &
  Credentials & {
    /** The `sftp://` folder that relative paths start in. */
    readonly base?: string;
  };
