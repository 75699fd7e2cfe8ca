// The options in a database's URL, and above all those for TLS.
import { afterEach, describe, expect, test } from '@jest/globals';
import { Registry } from '@rowmill/core';
import csv from '@rowmill/csv';
import files from '@rowmill/files';
import sql, { SqlSource } from '@rowmill/sql';
import { PipelineBuilder } from '@rowmill/yaml-config';
import { connect, describeOn, IS_ORACLE, useDatabase } from '../../../test/support/databases';
import { useScratch } from '../../../test/support/scratch';
import { load } from './runs';
import { from, into, usePipelines } from './sources';

const { TEST_CERTIFICATES, TEST_POSTGRES_TLS_URL } = process.env;
const scratch = useScratch();
const builder = new PipelineBuilder(new Registry([files, csv, sql]));
afterEach(() => builder.close());

function ask(url, options, query = undefined, hostname = '127.0.0.1') {
  const search = options.replace(/\b(other-)?ca\.pem/, `${TEST_CERTIFICATES}/$&`);
  return askAt(Object.assign(new URL(url), { search, hostname }).href, query);
}

/** Gives a query's one value, or the message of what failed. */
async function askAt(url, query = 'select 1 as n') {
  const environment = { DB: url };
  const content = {
    version: 1,
    source: { type: 'sql', connection_url_env: 'DB', query },
    sink: { type: 'file', path: 'out.csv' },
  };
  const { raised } = await builder
    .build({ content, folder: scratch.folder }, { environment, threads: 0 })
    .then(
      (pipeline) => pipeline.run(),
      (error) => ({ raised: error }),
    );
  return raised ? raised.message : scratch.read('out.csv').split('\n')[1];
}

test.each([
  ['postgres://127.0.0.1/db', 'sslmod=require', /"sslmod"/],
  ['postgres://127.0.0.1/db', 'sslmode=requir', /unknown sslmode/],
  ['postgres://127.0.0.1/db', 'ssl-mode=REQUIRED', /"ssl-mode"/],
  ['postgres://127.0.0.1/db', 'gssencmode=require', /gssencmode/],
  ['mysql://127.0.0.1/db', 'useSSL=true', /"useSSL"/],
  ['mysql://127.0.0.1/db', 'ssl-mode=yes', /unknown ssl-mode/],
  ['mysql://127.0.0.1/db', 'ssl={}&ssl-mode=VERIFY_IDENTITY', /one or the other/],
])('%s?%s is refused before it connects', async (url, options, message) => {
  expect(await ask(url, options)).toMatch(message);
});

describeOn('postgres')('%s without TLS', (dialect) => {
  const db = useDatabase(dialect, scratch);

  test.each([
    ['', /^1$/],
    [
      'sslmode=prefer&connect_timeout=5&keepalives_idle=9&gssencmode=disable&target_session_attrs=read-write',
      /^1$/,
    ],
    ['target_session_attrs=standby', /not of the kind/],
    ['sslmode=require', /offers none/],
    ['channel_binding=require', /channel binding/],
  ])('?%s', async (options, answer) => {
    expect(await ask(db.url, options)).toMatch(answer);
  });

  test('the host may be among the options', async () => {
    const { username, password, port } = new URL(db.url);
    expect(await askAt(`postgres://${username}:${password}@/${db.name}?host=127.0.0.1&port=${port}`)).toBe(
      '1',
    );
  });

  test("the driver's options and dbname take effect", async () => {
    const query = "select current_setting('application_name') || current_database() as n";
    expect(await ask(new URL('/other', db.url), `application_name=a+b&dbname=${db.name}`, query)).toBe(
      `a b${db.name}`,
    );
  });
});

(TEST_POSTGRES_TLS_URL ? describe : describe.skip)('postgres with TLS', () => {
  const db = useDatabase('postgres', scratch, TEST_POSTGRES_TLS_URL);
  const IS_SECURE = 'select ssl from pg_stat_ssl where pid = pg_backend_pid()';

  test.each([
    ['', '127.0.0.1', /true/],
    ['sslmode=disable', '127.0.0.1', /only secure/],
    ['sslmode=allow', '127.0.0.1', /true/],
    ['sslmode=require&channel_binding=require', '127.0.0.1', /true/],
    ['sslmode=require&sslrootcert=other-ca.pem', '127.0.0.1', /secure connection failed/],
    ['sslmode=verify-ca&sslrootcert=ca.pem', '127.0.0.1', /true/],
    ['sslmode=verify-ca', 'localhost', /secure connection failed/],
    ['sslmode=verify-full&sslrootcert=ca.pem', '127.0.0.1', /secure connection failed/],
    ['sslmode=verify-full&sslrootcert=ca.pem', 'localhost', /true/],
    ['sslmode=verify-full&sslrootcert=ca.pem&hostaddr=127.0.0.1', 'localhost', /true/],
    ['sslmode=verify-full&sslrootcert=missing.crt', 'localhost', /can't be read/],
    ['ssl=true', 'localhost', /secure connection failed/],
  ])('?%s at %s', async (options, host, answer) => {
    expect(await ask(db.url, options, IS_SECURE, host)).toMatch(answer);
  });
});

describeOn('mysql')('%s', (dialect) => {
  const db = useDatabase(dialect, scratch);
  const pipelines = usePipelines(scratch);
  /** An account that has never logged in, which the server therefore has no cached login for. */
  const fresh = async () => (await db.account(`grant select on ${db.name}.* to $user`)).url;

  // The test bed's MariaDB has no TLS, and its Oracle MySQL has a certificate for localhost.
  test.each(
    IS_ORACLE
      ? [
          ['', '127.0.0.1', /^1$/],
          ['ssl-mode=DISABLED', '127.0.0.1', /public key/],
          ['ssl-mode=DISABLED&get-server-public-key=true', '127.0.0.1', /^1$/],
          ['ssl-mode=REQUIRED', '127.0.0.1', /^1$/],
          ['ssl-ca=ca.pem', '127.0.0.1', /^1$/],
          ['ssl-ca=other-ca.pem', '127.0.0.1', /secure connection failed/],
          ['ssl-mode=VERIFY_IDENTITY', 'localhost', /secure connection failed/],
          ['ssl-mode=VERIFY_IDENTITY&ssl-ca=ca.pem', '127.0.0.1', /secure connection failed/],
          ['ssl_mode=verify_identity&ssl_ca=ca.pem', 'localhost', /^1$/],
          ['ssl={"rejectUnauthorized":false}', '127.0.0.1', /^1$/],
        ]
      : [
          ['', '127.0.0.1', /^1$/],
          ['charset=utf8mb4&connectTimeout=9000&local-infile=0', '127.0.0.1', /^1$/],
          ['ssl-mode=REQUIRED', '127.0.0.1', /offers none/],
          ['sslmode=VERIFY_IDENTITY', '127.0.0.1', /offers none/],
          ['ssl=true', '127.0.0.1', /offers none/],
        ],
  )('?%s at %s', async (options, host, answer) => {
    expect(await ask(await fresh(), options, undefined, host)).toMatch(answer);
  });

  async function expectCopies(copy) {
    await db.sql(
      "create table s (id integer primary key, a varchar(9) default 'x', at datetime, took time)",
      "insert into s values (1, 'é', '2031-02-03 04:05:06', '10:30')",
    );
    for (const changes of [{ inserted: 1 }, { unchanged: 1 }]) {
      const result = await copy();
      expect(result.raised).toBeUndefined();
      expect([...result.changes.values()]).toMatchObject([changes]);
    }
    expect(await db.sql('select * from t')).toEqual(await db.sql('select * from s'));
  }

  test.each([
    'nestTables=true',
    'nestTables=_',
    'typeCast=false',
    'rowsAsArray=true',
    'dateStrings=true&decimalNumbers=true&supportBigNumbers=true&bigNumberStrings=true&namedPlaceholders=true',
  ])("?%s shapes an application's rows, and not those of a copy", (options) => {
    const url = `${db.url}?${options}`;
    const sink = into('t', { mode: 'sync', key: ['id'], constraints: true });
    return expectCopies(() => pipelines.run({ source: from('s'), sink }, { FROM: url, TO: url }));
  });

  test("nor does a borrowed connection's typeCast function", async () => {
    const knex = connect(dialect, { uri: db.url, typeCast: (field) => `<${field.string('utf8')}>` });
    const source = new SqlSource(knex, { tableName: 's' });
    await expectCopies(() =>
      load({ knex }, source, { mode: 'sync', key: ['id'], createTable: true }),
    ).finally(() => knex.destroy());
  });
});

test('options in a SQLite URL are refused', async () => {
  expect(await askAt('sqlite:s.db?mode=ro')).toContain('must have no options');
});
