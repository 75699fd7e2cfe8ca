import { connect as connectSocket, type Socket } from 'node:net';
import ssh2, { type AnyAuthMethod, type ServerHostKeyAlgorithm, type SFTPWrapper } from 'ssh2';
import { RowmillError } from '@rowmill/core';
import { type HostKeys, typeOf } from './host-keys.js';
import { type Account, hostNameOf } from './location.js';

/** The algorithms with which a server proves that it has a key of each type, best first. */
const ALGORITHMS: Readonly<Record<string, ServerHostKeyAlgorithm[]>> = {
  'ssh-ed25519': ['ssh-ed25519'],
  'ecdsa-sha2-nistp256': ['ecdsa-sha2-nistp256'],
  'ecdsa-sha2-nistp384': ['ecdsa-sha2-nistp384'],
  'ecdsa-sha2-nistp521': ['ecdsa-sha2-nistp521'],
  'ssh-rsa': ['rsa-sha2-512', 'rsa-sha2-256', 'ssh-rsa'],
};

/** What it takes to log in to one account. */
export interface Route {
  readonly account: Account;
  readonly hostKeys: HostKeys;
  readonly logins: readonly AnyAuthMethod[];
  readonly timeoutSeconds: number;
}

/** An open SFTP channel. Destroying its socket ends it. */
export interface Channel {
  readonly sftp: SFTPWrapper;
  readonly socket: Socket;
}

/**
 * Logs in, once the server has shown a key that it is known by. A server has a key of each of several types, and a
 * fingerprint doesn't say which it is of, so after a key that is not known the server is asked for one of another type.
 */
export async function connect(route: Route, signal?: AbortSignal): Promise<Channel> {
  const { hostKeys } = route;
  const mayHave = (type: string) => hostKeys.mayHave(type);
  let types = Object.keys(ALGORITHMS).sort((a, b) => Number(mayHave(b)) - Number(mayHave(a)));
  let refusal: RowmillError | undefined;
  for (;;) {
    let unknown: Buffer | undefined;
    try {
      return await attempt(route, types, signal, (key) => hostKeys.accepts(key) || ((unknown = key), false));
    } catch (error) {
      const key = unknown;
      if (!key) throw refusal && hasNoSuchKey(error) ? refusal : explained(error, route);
      refusal ??= hostKeys.refusal(key);
      if (!types.includes(typeOf(key))) throw refusal;
      types = types.filter((type) => type !== typeOf(key) && mayHave(type));
      if (types.length === 0) throw refusal;
    }
  }
}

async function attempt(
  { account, logins, timeoutSeconds }: Route,
  types: readonly string[],
  signal: AbortSignal | undefined,
  hostVerifier: (key: Buffer) => boolean,
): Promise<Channel> {
  signal?.throwIfAborted();
  const socket = connectSocket({ host: account.host, port: account.port, noDelay: true });
  const cancel = () => socket.destroy(signal?.reason as Error);
  const timer = setTimeout(
    () => socket.destroy(new Error(`no answer in ${timeoutSeconds} s`)),
    1000 * timeoutSeconds,
  );
  signal?.addEventListener('abort', cancel);
  const client = new ssh2.Client();
  try {
    return await new Promise((resolve, reject) => {
      client.on('error', (error) => {
        // After an agent's failure, ssh2 goes on to the next way to log in.
        if (error.level === 'agent') return;
        reject(error);
        socket.destroy();
      });
      client.on('close', () => reject(new Error('the server closed the connection')));
      client.on('ready', () =>
        client.sftp((error, sftp) => (error ? reject(error) : resolve({ sftp, socket }))),
      );
      client.connect({
        sock: socket,
        username: account.user,
        hostVerifier,
        authHandler: [...logins],
        algorithms: { serverHostKey: types.flatMap((type) => ALGORITHMS[type]) },
        readyTimeout: 0,
        // A connection may be idle for as long as the run's other tables take.
        keepaliveInterval: 30_000,
      });
    });
  } catch (error) {
    socket.destroy();
    signal?.throwIfAborted();
    throw error;
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', cancel);
  }
}

function hasNoSuchKey(error: unknown): boolean {
  return (error as Error).message.includes('no matching host key');
}

function explained(cause: unknown, { account, logins }: Route): unknown {
  const { name, level, message } = cause as Error & { level?: string };
  if (name === 'AbortError' || name === 'RowmillError') return cause;
  const server = hostNameOf(account);
  if (level !== 'client-authentication')
    return new RowmillError('CONNECTION_FAILED', `${server} can't be reached over SFTP: ${message}`, {
      cause,
    });
  const advice =
    logins.length > 0
      ? 'Check the user, and the key or password.'
      : "There is no agent, and no key without a passphrase in ~/.ssh. Set the storage's private_key or password_env.";
  return new RowmillError('CONNECTION_FAILED', `${server} refused the login. ${advice}`, {
    cause,
    retryable: false,
  });
}
