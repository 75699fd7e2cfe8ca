import { execFileSync } from 'node:child_process';
import { expect, test } from '@jest/globals';
import { hasProgram } from '../../../test/report-left-out.js';
import { useScratch } from '../../../test/support/scratch';
import { command, useServers } from './servers';

const scratch = useScratch();
const serve = useServers();

test('inspect, init and copy take a URL with its options, and never show its query', async () => {
  const { url, requests } = await serve((_, response) =>
    response.setHeader('content-type', 'text/csv').end('n;s\n1;a\n'),
  );
  const from = `${url}/export?sig=hunter2`;
  const environment = { TOKEN: 'hunter2', SOURCE_URL: from };
  const options = [
    'timeout=30s',
    'headers=X-Shop:north',
    'auth=type:bearer,token_env:TOKEN',
    'delimiter=;',
  ].flatMap((each) => ['--read', each]);
  const inspected = await command(scratch, ['inspect', from, ...options], environment);
  const written = await command(scratch, ['init', from, 'out.csv', ...options], environment);
  scratch.write('p.yaml', written.stdout);
  const ran = await command(
    scratch,
    ['run', 'p.yaml', '--report', 'report.html', '--log-level', 'debug'],
    environment,
  );
  expect(inspected.stdout).toContain(`${url}/export:`);
  expect(scratch.read('out.csv')).toBe('n,s\n1,a\n');
  expect(JSON.stringify([inspected, written, ran, scratch.read('report.html')])).not.toContain('hunter2');
  const sent = {
    url: '/export?sig=hunter2',
    headers: { authorization: 'Bearer hunter2', 'x-shop': 'north' },
  };
  expect(requests).toMatchObject([sent, sent, sent]);
});

(hasProgram('openssl') ? test : test.skip)(
  'a certificate is checked, and https is never downgraded',
  async () => {
    const request =
      '-x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out cert.pem -subj /CN=test -addext subjectAltName=IP:127.0.0.1';
    execFileSync('openssl', ['req', ...request.split(' ')], { cwd: scratch.folder, stdio: 'ignore' });
    const plain = await serve(() => 'n\n1\n');
    const { url } = await serve(
      ({ url }, response) =>
        url === '/in.csv' ? 'n\n1\n' : response.writeHead(302, { location: plain.url }).end(),
      { key: scratch.read('key.pem'), cert: scratch.read('cert.pem') },
    );
    const trust = { NODE_EXTRA_CA_CERTS: scratch.at('cert.pem') };
    expect((await command(scratch, ['copy', `${url}/in.csv`, 'out.csv'])).stderr).toMatch(/not trusted/);
    expect((await command(scratch, ['copy', `${url}/in.csv`, 'out.csv'], trust)).status).toBe(0);
    expect((await command(scratch, ['copy', `${url}/moved.csv`, 'out.csv'], trust)).stderr).toMatch(
      /never downgraded/,
    );
    expect(plain.requests).toEqual([]);
  },
);
