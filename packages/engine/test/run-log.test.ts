import { expect, test } from '@jest/globals';
import { toRecords } from '@rowmill/columns';
import { CsvReader, CsvWriter } from '@rowmill/csv';
import { MemorySink, Pipeline } from '@rowmill/engine';
import { FileSource, FolderSink, LocalFileSystem, LocalWorkspace } from '@rowmill/files';
import { AddColumns } from '@rowmill/processors';
import { useScratch } from '../../../test/support/scratch';

const scratch = useScratch();
const disk = () => new LocalFileSystem(undefined, { folder: scratch.folder });
const sourceOf = (path, options = {}) => new FileSource(path, disk(), new CsvReader(), options);
const named = (options) =>
  new Pipeline({ name: 'job', workspace: new LocalWorkspace(scratch.folder), ...options });
const job = (options = {}) => named({ source: sourceOf('a.csv'), sink: new MemorySink(), ...options });
const statuses = async () => (await job().runs()).map(({ status, error }) => error?.code ?? status);
const logFile = () => `.rowmill/${scratch.list('.rowmill').find((name) => name.includes('timeline'))}`;

test('a run is remembered as running, and then by how it ended', async () => {
  await job().run();
  scratch.write('a.csv', 'n\n1\n');
  let meanwhile;
  const looks = { process: async (batch) => (await job().run(), (meanwhile = await statuses()), batch) };
  const { run } = await job({ processors: [looks] }).run();
  await job().check();
  expect(meanwhile).toEqual(['ALREADY_RUNNING', 'running', 'FILE_NOT_FOUND']);
  expect((await job().runs()).slice(1)).toMatchObject([
    { ...run, status: 'success', files: 1, rows: { written: 1 } },
    { status: 'failed' },
  ]);
});

test('a success is recorded inside the lock, and corrected if the cleanup then fails', async () => {
  scratch.write('a.csv', 'n\n1\n');
  const workspace = new LocalWorkspace(scratch.folder);
  const lock = workspace.lock.bind(workspace);
  let meanwhile;
  workspace.lock = async (name) => {
    const unlock = await lock(name);
    if (name !== 'job') return unlock;
    return async () => {
      meanwhile = await statuses();
      await unlock();
      throw new Error('stuck');
    };
  };
  const { raised } = await job({ workspace }).run();
  expect([meanwhile, raised.code, await statuses()]).toEqual([
    ['success'],
    'CLEANUP_FAILED',
    ['CLEANUP_FAILED'],
  ]);
});

test('it keeps 50, replaces a damaged record, and leaves a later one alone', async () => {
  scratch.write('a.csv', 'n\n1\n');
  await job().run();
  const runs = Array.from({ length: 50 }, (_, at) => ({ start: `${at}`, status: 'running' }));
  scratch.write(logFile(), JSON.stringify({ version: 1, runs }));
  await job().run();
  expect(await statuses()).toEqual(['success', ...Array(49).fill('killed')]);
  scratch.write(logFile(), '{');
  await job().run();
  expect(await statuses()).toEqual(['success']);
  scratch.write(logFile(), '{"version":2}');
  expect([(await job().run()).status, scratch.read(logFile())]).toEqual(['success', '{"version":2}']);
});

test('the result lists the files that were read', async () => {
  const sink = new FolderSink('out/', disk(), new CsvWriter(), { mode: 'append' });
  const files = async () =>
    (await job({ source: sourceOf('in/*.csv', { onlyNew: true }), sink }).run()).toJSON().tables.in.files;
  scratch.write('in/a.csv', 'n\n1\n');
  await files();
  scratch.write('in/b.csv', 'n\n2\n');
  expect([await files(), await files()]).toEqual([['in/b.csv'], []]);
});

test('all the tables of a resumed run have its first id and start', async () => {
  const stamps = new Set();
  const run = (stopAt) => {
    const watch = {
      process(batch) {
        for (const { n, id, at } of toRecords(batch.table)) {
          if (n === stopAt) throw Object.assign(new Error('stop'), { code: 'STOPPED' });
          stamps.add(`${id} ${Date.parse(at)}`);
        }
        return batch;
      },
    };
    const table = (name) => ({
      source: sourceOf('a.csv'),
      processors: [new AddColumns({ id: { from: 'run_id' }, at: { from: 'run_started' } }), watch],
      sink: new FolderSink(`${name}/`, disk(), new CsvWriter(), { mode: 'append' }),
    });
    return named({ checkpoint: true, batchSize: 1, tables: { a: table('a'), b: table('b') } }).run();
  };
  scratch.write('a.csv', 'n\n1\n2\n');
  await run(2);
  const result = await run(0);
  expect([result.status, ...stamps]).toEqual([
    'success',
    `${result.run.id} ${Date.parse(result.run.startedAt)}`,
  ]);
});
