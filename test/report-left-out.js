// Jest's last step: says which databases had no server. With ROWMILL_TEST_EVERYTHING, that is a failure.
export default function reportLeftOut() {
  const missing = Object.entries({ PostgreSQL: 'TEST_POSTGRES_URL', 'MySQL and MariaDB': 'TEST_MYSQL_URL' })
    .filter(([, variable]) => !process.env[variable])
    .map(([name, variable]) => `${name} (${variable})`);
  if (missing.length === 0) return;
  const message = `Left out the tests on ${missing.join(' and ')}. To run them: eval "$(scripts/services.sh start)"`;
  if (process.env.ROWMILL_TEST_EVERYTHING) throw new Error(message);
  console.warn(message);
}
