import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { afterEach, describe } from '@jest/globals';
import ssh2 from 'ssh2';

export const SERVER = process.env.TEST_SFTP_URL;
export const describeWithServer = SERVER ? describe : describe.skip;
export const keyFile = (name) => path.join(process.env.TEST_SFTP_FOLDER, name);
export const key = (name) => fs.readFileSync(keyFile(name), 'utf8').trim();

/**
 * Starts servers that take a password, which OpenSSH does only for the system's own accounts. Behind the login is
 * OpenSSH's sftp-server, with these arguments.
 */
export function usePasswordServers() {
  const stops = [];
  afterEach(() => stops.splice(0).forEach((stop) => stop()));
  return async ({ method = 'password', args = [] } = {}) => {
    const state = { url: '', passwords: [], children: [] };
    const server = new ssh2.Server({ hostKeys: [`${key('host-ed25519')}\n`] }, (client) => {
      const judge = (login, password) => {
        state.passwords.push(password);
        return password === 'sesame' ? login.accept() : login.reject([method]);
      };
      client.on('error', () => {});
      client.on('authentication', (login) => {
        if (login.method !== method) login.reject([method]);
        else if (method === 'password') judge(login, login.password);
        else login.prompt([{ prompt: 'Password:', echo: false }], ([answer]) => judge(login, answer));
      });
      client.on('session', (accept) =>
        accept().on('subsystem', (open) => {
          const [channel, child] = [open(), spawn('/usr/lib/openssh/sftp-server', args)];
          channel.pipe(child.stdin.on('error', () => {}));
          child.stdout.pipe(channel);
          state.children.push(child);
          stops.push(() => child.kill('SIGKILL'));
        }),
      );
    });
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
    stops.push(() => server.close());
    return Object.assign(state, { url: `sftp://acme@127.0.0.1:${server.address().port}` });
  };
}
