import { execFile, execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { Readable } from 'node:stream';
import { promisify } from 'node:util';
import { beforeEach, describe, expect, test } from '@jest/globals';
import { CsvReader, CsvWriter } from '@rowmill/csv';
import { MemorySink, Pipeline } from '@rowmill/engine';
import { FileSink, FileSource, LocalFileSystem, PathValidator, StreamSource } from '@rowmill/files';
import { useScratch } from '../../../test/support/scratch';

const scratch = useScratch();
const TEXT = 'n\n1\n2\n';
beforeEach(() => void scratch.write('in.csv', TEXT));

function copy(from, to, options = {}, storage = new LocalFileSystem(undefined, scratch)) {
  const ends = {
    source: new FileSource(from, storage, new CsvReader()),
    sink: new FileSink(to, storage, new CsvWriter()),
  };
  return new Pipeline({ ...ends, ...options }).run();
}

/** Calls `then` once the first row has been written. */
const midway = (then) => ({
  batchSize: 1,
  processors: [{ process: (batch) => (batch.origin.place(0).row === 2 && then(), batch) }],
});
const fail = () => {
  throw Object.assign(new Error('stop'), { code: 'STOPPED' });
};

describe('a sink', () => {
  test('frees the pieces that it has written, unless a plugin in between may have kept them', async () => {
    const text = `n\n${'1234\n'.repeat(20_000)}`;
    scratch.write('in.csv', text);
    const keptBy = async ({ wrapsEncoder, wrapsFile }) => {
      const [kept, csv, local] = [[], new CsvWriter(), new LocalFileSystem(undefined, scratch)];
      const keep = async (pieces) => (kept.push(...(await pieces)), pieces);
      const open = (schema) => {
        const inner = csv.open(schema);
        const own = { encode: (batch) => keep(inner.encode(batch)), finish: () => keep(inner.finish()) };
        return wrapsEncoder ? own : { ...inner, ...own };
      };
      const stage = local.stage.bind(local);
      if (wrapsFile)
        local.stage = (path) =>
          stage(path).then((file) => ({ ...file, write: (bytes) => file.write(bytes) }));
      await copy('in.csv', 'out.csv', { sink: new FileSink('out.csv', local, { open }) });
      expect(scratch.read('out.csv') === text).toBe(true);
      return kept.reduce((sum, { length }) => sum + length, 0);
    };
    expect(await keptBy({})).toBe('n\n'.length);
    expect(await keptBy({ wrapsEncoder: true })).toBe(text.length);
    expect(await keptBy({ wrapsFile: true })).toBe(text.length);
  });

  test('shows the old file until the new one is whole, and keeps its mode', async () => {
    fs.chmodSync(scratch.write('out.csv', 'old'), 0o640);
    let during;
    const look = () =>
      (during = [scratch.read('out.csv'), fs.statSync(scratch.at(scratch.list()[0])).mode & 0o777]);
    await copy('in.csv', 'out.csv', midway(look));
    expect(during).toEqual(['old', 0o600]);
    expect([
      scratch.read('out.csv'),
      fs.statSync(scratch.at('out.csv')).mode & 0o777,
      scratch.list(),
    ]).toEqual([TEXT, 0o640, ['in.csv', 'out.csv']]);
  });

  test('makes missing folders, and leaves none of them after a failure', async () => {
    expect((await copy('in.csv', 'a/b/out.csv', midway(fail))).isFailure).toBe(true);
    expect(scratch.list()).toEqual(['in.csv']);
    await copy('in.csv', 'a/b/out.csv');
    expect(scratch.read('a/b/out.csv')).toBe(TEXT);
  });

  test('takes the longest name that a folder does', async () => {
    expect((await copy('in.csv', 'x'.repeat(255))).isSuccess).toBe(true);
  });

  test('writes through a link, also one to nothing yet', async () => {
    fs.symlinkSync('real/out.csv', scratch.at('link.csv'));
    for (const state of ['dangling', 'existing']) {
      await copy('in.csv', 'link.csv');
      expect([
        state,
        fs.lstatSync(scratch.at('link.csv')).isSymbolicLink(),
        scratch.read('real/out.csv'),
      ]).toEqual([state, true, TEXT]);
    }
  });

  test('writes straight into a pipe', async () => {
    execFileSync('mkfifo', [scratch.at('pipe')]);
    const [{ stdout }] = await Promise.all([
      promisify(execFile)('cat', [scratch.at('pipe')]),
      copy('in.csv', 'pipe'),
    ]);
    expect([stdout, fs.statSync(scratch.at('pipe')).isFIFO()]).toEqual([TEXT, true]);
  });

  test.each(['.', 'in.csv/out.csv', 'new/'])("at %s can't be written", async (path) => {
    expect((await copy('in.csv', path)).raised).toMatchObject({
      name: 'FileSystemError',
      code: 'WRITE_FAILED',
      file: path,
    });
  });

  test.each(['in.csv', './sub/../in.csv', 'soft.csv', 'hard.csv'])(
    'at %s is the source, and is refused',
    async (path) => {
      fs.mkdirSync(scratch.at('sub'));
      fs.symlinkSync('in.csv', scratch.at('soft.csv'));
      fs.linkSync(scratch.at('in.csv'), scratch.at('hard.csv'));
      expect((await copy('in.csv', path)).raised.code).toBe('CONFIG_INVALID');
    },
  );
});

describe('a source', () => {
  test.each([
    ['none.csv', 'FILE_NOT_FOUND'],
    ['in.csv/x', 'FILE_NOT_FOUND'],
    ['.', 'READ_FAILED'],
  ])('at %s is %s', async (file, code) => {
    expect((await copy(file, 'out.csv')).validation.messages).toMatchObject([{ code, file }]);
  });

  test('that grows while it is read fails the run', async () => {
    const result = await copy(
      'in.csv',
      'out.csv',
      midway(() => fs.appendFileSync(scratch.at('in.csv'), '3\n')),
    );
    expect([result.raised.code, scratch.list()]).toEqual(['SOURCE_CHANGED', ['in.csv']]);
  });

  test('may be a pipe', async () => {
    execFileSync('mkfifo', [scratch.at('pipe')]);
    await Promise.all([fs.promises.writeFile(scratch.at('pipe'), TEXT), copy('pipe', 'out.csv')]);
    expect(scratch.read('out.csv')).toBe(TEXT);
  });

  test('is closed when the run stops early', async () => {
    const file = await new LocalFileSystem(scratch.folder).open('in.csv');
    const source = new FileSource('in.csv', { open: async () => file }, new CsvReader());
    await new Pipeline({ source, sink: new MemorySink() }).run({ maxRecords: 1 });
    await expect(file.read(0, 1)).rejects.toMatchObject({ code: expect.stringMatching(/EBADF|READ_FAILED/) });
  });
});

describe('an upload', () => {
  const load = async (stream) => {
    const sink = new MemorySink();
    const source = new StreamSource(stream, new CsvReader(), { name: 'up.csv' });
    return { result: await new Pipeline({ source, sink }).run(), sink };
  };

  test.each([
    ['a stream', () => Readable.from(['n\n', Buffer.from('1\n2'), '\n'])],
    ['a web stream', () => new Blob([TEXT]).stream()],
    ['bytes', () => Buffer.from(TEXT)],
  ])('may be %s', async (_, make) => {
    const { result, sink } = await load(make());
    expect([[...result.tables.keys()], sink.toRecords()]).toEqual([['up'], [{ n: 1 }, { n: 2 }]]);
  });

  test('that breaks off loads nothing', async () => {
    const { result, sink } = await load(
      (async function* () {
        yield TEXT;
        throw new Error('aborted');
      })(),
    );
    expect([result.validation.messages, sink.table.numRows]).toMatchObject([
      [{ code: 'READ_FAILED', file: 'up.csv' }],
      0,
    ]);
  });
});

describe('a base path', () => {
  beforeEach(() => {
    scratch.write('data/..in.csv', TEXT);
    scratch.write('data2/other.csv', TEXT);
    fs.symlinkSync('../in.csv', scratch.at('data/out-link'));
    fs.symlinkSync('..', scratch.at('data/up'));
    fs.symlinkSync('../nothing.csv', scratch.at('data/dangling'));
    fs.symlinkSync('..in.csv', scratch.at('data/in-link'));
    fs.symlinkSync('data', scratch.at('alias'));
  });

  test.each([
    '../in.csv',
    '../data2/other.csv',
    'out-link',
    'up/new/file.csv',
    'dangling',
    'new/../../x',
    'new/../up/x',
    '/',
  ])('refuses %s, for reading and for writing', async (file) => {
    const storage = new LocalFileSystem(scratch.at('data'));
    for (const attempt of [() => storage.open(file), () => storage.stage(file)]) {
      await expect(attempt()).rejects.toMatchObject({
        name: 'PathValidationError',
        code: 'PATH_OUTSIDE_BASE',
        file,
      });
    }
  });

  test('allows what stays inside, however it is spelled', async () => {
    const validator = new PathValidator(scratch.at('alias'));
    for (const file of ['..in.csv', 'in-link', 'up/data/..in.csv', scratch.at('data/..in.csv')]) {
      expect(await validator.validate(file)).toBe(scratch.at('data/..in.csv'));
    }
  });
});
