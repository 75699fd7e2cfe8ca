import { spawnSync } from 'node:child_process';

export const hasProgram = (name) => spawnSync('sh', ['-c', 'command -v "$0"', name]).status === 0;

// Jest's last step: says which tests lacked their server or program. With ROWMILL_TEST_EVERYTHING, that is a failure.
export default function reportLeftOut() {
  const startServers = 'eval "$(scripts/services.sh start)"';
  const missing = [
    !process.env.TEST_POSTGRES_URL && `PostgreSQL (set TEST_POSTGRES_URL, or run ${startServers})`,
    !process.env.TEST_MYSQL_URL && `MySQL and MariaDB (set TEST_MYSQL_URL, or run ${startServers})`,
    !process.env.TEST_POSTGRES_TLS_URL && `PostgreSQL over TLS (run ${startServers})`,
    !process.env.TEST_REDIS_URL && `Redis (set TEST_REDIS_URL, or run ${startServers})`,
    !process.env.TEST_SFTP_URL && `OpenSSH (run ${startServers})`,
    !process.env.TEST_S3_URL && `S3 (set TEST_S3_URL, or run ${startServers})`,
    !hasProgram('nginx') && !hasProgram('/usr/sbin/nginx') && 'nginx (install it)',
    !hasProgram('soffice') && 'LibreOffice (install it, so that soffice is on the PATH)',
  ].filter(Boolean);
  if (missing.length === 0) return;
  const message = `Left out the tests with:\n  ${missing.join('\n  ')}`;
  if (process.env.ROWMILL_TEST_EVERYTHING) throw new Error(message);
  console.warn(message);
}
