import { execFileSync, spawn } from 'node:child_process';
import fs from 'node:fs';
import { once } from 'node:events';
import { afterEach, beforeEach, describe, expect, test } from '@jest/globals';
import { CsvReader, CsvWriter } from '@rowmill/csv';
import { MemorySink, Pipeline, RecordSource } from '@rowmill/engine';
import { FileSink, FileSource, FolderSink, LocalWorkspace } from '@rowmill/files';
import { SftpFileSystem } from '@rowmill/sftp';
import { storageCases } from '@rowmill/testkit';
import { commandIn } from '../../../test/support/command';
import { lines } from '../../../test/support/runs';
import { useScratch } from '../../../test/support/scratch';
import { describeWithServer, key, keyFile, SERVER, usePasswordServers } from './servers';

const scratch = useScratch();
const serve = usePasswordServers();
const storages = [];
beforeEach(() => fs.chmodSync(scratch.folder, 0o777));
afterEach(() => Promise.all(storages.splice(0).map((storage) => storage.close())));

function storageWith(options = {}, server = SERVER, folder = scratch.folder) {
  const login = 'password' in options ? {} : { privateKey: `${key('user-ed25519')}\n` };
  const trust = options.knownHosts ? {} : { hostKey: key('host-ed25519.pub') };
  storages.push(new SftpFileSystem({ base: server + folder, ...login, ...trust, ...options }));
  return storages.at(-1);
}

/** Writes a file that is an hour old, so that opening it needn't wait out its second. */
function put(name, content) {
  const time = Date.now() / 1000 - 3600;
  fs.utimesSync(scratch.write(name, content), time, time);
}

async function read(storage, path = 'in.csv', options = {}) {
  const sink = new MemorySink();
  const { raised } = await new Pipeline({
    source: new FileSource(path, storage, new CsvReader()),
    sink,
    ...options,
  }).run();
  return raised ?? sink.toRecords();
}

const write = async (sink, rows = [{ n: 1 }], options = {}) =>
  (await new Pipeline({ source: new RecordSource(rows), sink, ...options }).run()).raised;
const fingerprintOf = (name) => String(execFileSync('ssh-keygen', ['-lf', keyFile(name)])).split(' ')[1];
const HOST = SERVER && `[127.0.0.1]:${new URL(SERVER).port}`;

describeWithServer('the testkit', () => {
  const create = (folder) => (fs.chmodSync(folder, 0o777), storageWith({}, SERVER, folder));
  for (const { name, run } of storageCases({ create })) test(name, run);
});

describeWithServer("the host's key", () => {
  beforeEach(() => put('in.csv', 'n\n1\n'));
  const readKnowing = (...known) =>
    read(storageWith({ knownHosts: scratch.write('known', known.join('\n')) }));

  test('is accepted by a fingerprint of any of its types', async () => {
    for (const name of ['host-ed25519.pub', 'host-rsa.pub'])
      expect(await read(storageWith({ hostKey: fingerprintOf(name) }))).toEqual([{ n: 1 }]);
  });

  test('is found in known_hosts by name, by pattern and by hash', async () => {
    expect(await readKnowing('# servers', `other,${HOST} ${key('host-rsa.pub')}\r`)).toEqual([{ n: 1 }]);
    expect(await readKnowing(`[127.0.0.?]:* ${key('host-ed25519.pub')}`)).toEqual([{ n: 1 }]);
    scratch.write('plain', `${HOST} ${key('host-ed25519.pub')}\n`);
    execFileSync('ssh-keygen', ['-Hf', scratch.at('plain')], { stdio: 'ignore' });
    expect(scratch.read('plain')).toMatch(/^\|1\|/);
    expect(await readKnowing(scratch.read('plain'))).toEqual([{ n: 1 }]);
  });

  test.each([
    ['unknown', () => [`127.0.0.1 ${key('host-ed25519.pub')}`], /is not known/],
    ['excluded', () => [`*,!${HOST} ${key('host-ed25519.pub')}`], /is not known/],
    ['changed', () => [`${HOST} ${key('user-ed25519.pub')}`], /is not the one in known_hosts/],
    [
      'revoked',
      () => [`${HOST} ${key('host-ed25519.pub')}`, `@revoked * ${key('host-ed25519.pub')}`],
      /revoked/,
    ],
  ])('is refused with its fingerprint if it is %s', async (_, known, why) => {
    const { code, message } = await readKnowing(...known());
    expect([code, message]).toEqual(['HOST_KEY_REFUSED', expect.stringMatching(why)]);
    expect(message).toContain(fingerprintOf('host-ed25519.pub'));
  });

  test('is checked before any password is sent', async () => {
    const server = await serve();
    const storage = storageWith(
      { password: 'sesame', hostKey: fingerprintOf('user-ed25519.pub') },
      server.url,
    );
    expect([(await read(storage)).code, server.passwords]).toEqual(['HOST_KEY_REFUSED', []]);
  });
});

describeWithServer('logging in', () => {
  beforeEach(() => put('in.csv', 'n\n1\n'));

  test.each(['password', 'keyboard-interactive'])('by %s', async (method) =>
    expect(await read(storageWith({ password: 'sesame' }, (await serve({ method })).url))).toEqual([
      { n: 1 },
    ]),
  );

  test('a wrong password is tried once, and never shown', async () => {
    const server = await serve();
    const { message } = await read(storageWith({ password: 'barley' }, server.url));
    expect([message, server.passwords]).toEqual([expect.stringMatching(/refused the login/), ['barley']]);
    const inPath = await read(storageWith(), `${server.url.replace('@', ':barley@')}/in.csv`);
    expect(JSON.stringify([inPath.message, inPath.file])).toMatch(/^(?!.*barley).*password_env/);
  });

  test("the command uses ssh's own known_hosts with an agent, or a key with a passphrase", async () => {
    scratch.write('.ssh/known_hosts', `${HOST} ${key('host-ed25519.pub')}\n`);
    fs.writeFileSync(scratch.at('key'), `${key('user-ed25519')}\n`, { mode: 0o600 });
    const env = { HOME: scratch.folder, SSH_AUTH_SOCK: scratch.at('agent'), PHRASE: 'open sesame' };
    const copy = (...args) =>
      commandIn(scratch, () => env)(
        'copy',
        `${SERVER}${scratch.at('in.csv')}`,
        '-',
        '--to-format',
        'csv',
        ...args,
      );
    expect(copy().stderr).toMatch(/refused the login/);

    const agent = spawn('ssh-agent', ['-D', '-a', env.SSH_AUTH_SOCK]);
    try {
      await once(agent.stdout, 'data');
      execFileSync('ssh-add', ['-q', scratch.at('key')], { env: { ...process.env, ...env } });
      expect(copy().stdout).toBe('n\n1\n');
    } finally {
      agent.kill();
    }
    execFileSync('ssh-keygen', ['-q', '-p', '-a', '1', '-N', env.PHRASE, '-f', scratch.at('key')]);
    expect(copy('--read', 'private_key=~/key', '--read', 'passphrase_env=PHRASE').stdout).toBe('n\n1\n');
  });
});

describeWithServer('reading', () => {
  const many = `n\n${lines(400_000, (n) => n)}`;
  const atFirstBatch = (act) => {
    let isDone = false;
    return { processors: [{ process: (batch) => (isDone || act(), (isDone = true), batch) }] };
  };

  test('a name that is not UTF-8 is not said to be missing', async () => {
    const path = Buffer.concat([Buffer.from(`${scratch.folder}/caf`), Buffer.from('é.csv', 'latin1')]);
    fs.writeFileSync(path, 'n\n1\n');
    const source = new FileSource('*.csv', storageWith(), new CsvReader());
    const { raised } = await new Pipeline({ source, sink: new MemorySink() }).run();
    expect(raised.message).toMatch(/not UTF-8/);
  });

  test('a glob, with only_new and min_age, takes each file once it has settled', async () => {
    const storage = storageWith();
    const run = async () => {
      const source = new FileSource('inbox/*.csv', storage, new CsvReader(), { onlyNew: true, minAge: '5m' });
      const sink = Object.assign(new MemorySink(), { mode: 'append' });
      await new Pipeline({
        name: 'inbox',
        workspace: new LocalWorkspace(scratch.folder),
        source,
        sink,
      }).run();
      return sink.toRecords();
    };
    put('inbox/mon é.csv', 'n\n1\n');
    scratch.write('inbox/tue.csv', 'n\n2\n');
    expect(await run()).toEqual([{ n: 1 }]);
    put('inbox/tue.csv', 'n\n2\n3\n');
    expect(await run()).toEqual([{ n: 2 }, { n: 3 }]);
    expect(await run()).toEqual([]);
  });

  test.each([
    ['grows', () => fs.appendFileSync(scratch.at('in.csv'), '0\n')],
    ['is cut', () => fs.truncateSync(scratch.at('in.csv'), 10)],
  ])('a file that %s meanwhile is SOURCE_CHANGED', async (_, change) => {
    put('in.csv', many);
    expect((await read(storageWith(), 'in.csv', atFirstBatch(change))).code).toBe('SOURCE_CHANGED');
  });

  test.each([
    ['SIGKILL', /was lost/],
    ['SIGSTOP', /silent for 2 s/],
  ])('a server that gets %s fails the run, and the next connects again', async (signal, message) => {
    put('in.csv', many);
    const server = await serve();
    const storage = storageWith({ password: 'sesame', timeout: 2 }, server.url);
    const failure = await read(
      storage,
      'in.csv',
      atFirstBatch(() => server.children[0].kill(signal)),
    );
    expect([failure.code, failure.message]).toEqual(['CONNECTION_FAILED', expect.stringMatching(message)]);
    put('in.csv', 'n\n1\n');
    expect(await read(storage)).toEqual([{ n: 1 }]);
  });

  test('a file that the account may not read says so', async () => {
    put('in.csv', 'n\n1\n');
    fs.chmodSync(scratch.at('in.csv'), 0);
    expect((await read(storageWith())).message).toMatch(/Permission denied.*account's permissions/);
  });
});

describeWithServer('writing', () => {
  const sinkOn = (storage, path = 'out.csv') => new FileSink(path, storage, new CsvWriter());

  describe.each([
    ['OpenSSH', async () => storageWith()],
    [
      'a server with no extensions',
      async () =>
        storageWith({ password: 'sesame' }, (await serve({ args: ['-P', 'posix-rename,fsync'] })).url),
    ],
  ])('on %s', (_, open) => {
    test('a file is replaced whole and keeps its mode, and a failed run leaves no trace', async () => {
      const storage = await open();
      fs.chmodSync(scratch.write('out.csv', 'old'), 0o640);
      async function* failing() {
        for (let n = 0; n < 100_000; n++) yield { n };
        throw Object.assign(new Error('no more'), { code: 'READ_FAILED' });
      }
      for (const path of ['out.csv', 'new/out.csv'])
        expect(await write(sinkOn(storage, path), failing())).toBeDefined();
      expect([scratch.list(), scratch.read('out.csv')]).toEqual([['out.csv'], 'old']);
      expect(await write(sinkOn(storage))).toBeUndefined();
      expect([scratch.list(), scratch.read('out.csv')]).toEqual([['out.csv'], 'n\n1\n']);
      expect(fs.statSync(scratch.at('out.csv')).mode & 0o777).toBe(0o640);
    });
  });

  test("an upload is hidden, and a killed run's is removed by the next", async () => {
    const storage = storageWith();
    await (await storage.stage('out.csv')).write(Buffer.from('half'));
    const [hidden] = scratch.list();
    expect(hidden).toMatch(/^\./);
    const dead = execFileSync('sh', ['-c', 'echo $$'], { encoding: 'utf8' }).trim();
    fs.copyFileSync(scratch.at(hidden), scratch.at(hidden.replace(`-${process.pid}-`, `-${dead}-`)));
    await write(sinkOn(storage));
    expect(scratch.list()).toEqual([hidden, 'out.csv']);
  });

  test('a folder of parts is appended to', async () => {
    const storage = storageWith();
    for (const n of [1, 2])
      expect(
        await write(new FolderSink('lake/', storage, new CsvWriter(), { mode: 'append' }), [{ n }]),
      ).toBeUndefined();
    expect(await read(storage, 'lake/')).toEqual([{ n: 1 }, { n: 2 }]);
  });

  test('a source is never overwritten under another of its names', async () => {
    const storage = storageWith();
    const source = new FileSource(`${SERVER}/~/in.csv`, storage, new CsvReader());
    const { raised } = await new Pipeline({
      source,
      sink: sinkOn(storage, SERVER + keyFile('home/in.csv')),
    }).run();
    expect(raised.code).toBe('CONFIG_INVALID');
  });
});
