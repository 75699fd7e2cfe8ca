import { chmodSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { withServers } from './databases.js';
import {
  assertSameTable,
  client,
  inTurn,
  measure,
  MOST_MEBIBYTES,
  report,
  reportTime,
  rowmill,
} from './measure.js';

export function sftp() {
  const job = ({ TEST_SFTP_URL: server, TEST_SFTP_FOLDER: keys }) => {
    // The server may run as another account.
    chmodSync('.', 0o755);
    const { port } = new URL(server);
    const [key, url] = [path.join(keys, 'user-ed25519'), server + path.resolve('orders.csv')];
    const hostKey = readFileSync(path.join(keys, 'host-ed25519.pub'), 'utf8');
    writeFileSync('known_hosts', `[127.0.0.1]:${port} ${hostKey}`);
    const options = ['--read', `private_key=${key}`, '--read', 'known_hosts=known_hosts'];
    const [ours, peer] = inTurn(7, rowmill('copy', url, 'ours.parquet', ...options), () => {
      const own = ['-q', '-F', 'none', '-i', key, '-o', 'UserKnownHostsFile=known_hosts'];
      // The client takes a path after one slash to start in the home folder.
      const { seconds } = client('sftp', ...own, `${server}/${path.resolve('orders.csv')}`, 'fetched.csv');
      const copy = measure(rowmill('copy', 'fetched.csv', 'peer.parquet'));
      rmSync('fetched.csv');
      return { ...copy, seconds: seconds + copy.seconds };
    });
    assertSameTable("'ours.parquet'", "'peer.parquet'");
    reportTime('CSV by SFTP, time against sftp then copy', ours, peer, 1.5);
    report('  peak MiB', ours.mebibytes, MOST_MEBIBYTES, '');
  };
  return withServers(job, ['sftp']);
}
