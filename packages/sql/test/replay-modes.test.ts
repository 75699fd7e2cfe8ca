// Replaying the rows that a nightly load rejected.
import fs from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { CsvWriter } from '@rowmill/csv';
import { FileSink, LocalFileSystem } from '@rowmill/files';
import { DIALECTS, useDatabase } from '../../../test/support/databases';
import { useScratch } from '../../../test/support/scratch';
import { codesOf, into, usePipelines } from './sources';

const scratch = useScratch();

describe.each(DIALECTS)('%s', (dialect) => {
  const db = useDatabase(dialect, scratch);
  const pipelines = usePipelines(scratch);
  const build = (content) =>
    pipelines.build(
      { name: 'job', dead_letter: { path: 'bad.jsonl', max_percent: 100 }, ...content },
      { TO: db.url },
    );
  const mend = () => scratch.write('bad.jsonl', scratch.read('bad.jsonl').replaceAll('"n":"x"', '"n":"0"'));
  const rows = () => db.sql('select id, n from t order by id, n');

  test('rows that waited on disk for widen_columns keep their columns', async () => {
    scratch.write('in.csv', 'id,n\n1,1\n2,x\n');
    const pipeline = await build({
      source: { type: 'file', path: 'in.csv' },
      columns: { n: 'integer' },
      sink: into('t', { mode: 'sync', key: 'id', widen_columns: true }),
    });
    await pipeline.run();
    mend();
    expect((await pipeline.replay()).rows).toMatchObject({ written: 1, rejected: 0 });
    expect(await rows()).toEqual(['1|1', '2|0']);
  });

  const sendBack = async (pipeline, content, options, mended = (text) => text.replaceAll(',x,', ',0,')) => {
    await pipeline.rejects(new FileSink('fix.csv', new LocalFileSystem(scratch.folder), new CsvWriter()));
    scratch.write('fix.csv', mended(scratch.read('fix.csv')));
    return (await build({ ...content, source: { ...content.source, path: 'fix.csv' } })).run(options);
  };

  test.each([
    ['replace_partitions', 'replay', ['1|1', '2|2', '3|3', '4|0', '5|0', '6|0']],
    ['replace_partitions', 'mended file', ['1|1', '2|2', '3|3', '4|0', '5|0', '6|0']],
    ['replace', 'replay', ['1|1', '2|2', '5|0', '6|0']],
  ])('after a later %s, a %s loads only the rows that it cannot have given', async (mode, way, expected) => {
    const content = {
      source: { type: 'file', path: 'in.csv' },
      columns: { n: 'integer' },
      sink: into('t', { mode, ...(mode !== 'replace' && { partition_by: ['day'] }) }),
    };
    const pipeline = await build(content);
    for (const text of ['1,1,1\n2,x,1\n5,x,1\n3,3,2\n4,x,2', '1,1,1\n2,2,1\n5,x,1\n6,x,1']) {
      scratch.write('in.csv', `id,n,day\n${text}\n`);
      await pipeline.run();
    }
    if (way === 'replay') mend();
    const again = (isForced) =>
      way === 'replay'
        ? pipeline.replay({ force: isForced })
        : sendBack(pipeline, content, { restart: isForced });
    expect(codesOf(await again(false))).toContain('STALE_REPLAY');
    await again(false);
    expect(await rows()).toEqual(expected);
    await again(true);
    expect(await rows()).toContain('2|0');
  });

  test.each(['after an upgrade', 'after another row', ...(dialect === 'sqlite' ? [] : ['on workers'])])(
    'an entry is not stale if the last replace rejected its row again, %s',
    async (way) => {
      const content = {
        name: 'job',
        dead_letter: { path: 'bad.jsonl', max_percent: 100 },
        source: { type: 'file', path: 'in.csv' },
        columns: { n: 'integer' },
        sink: into('t', { mode: 'replace' }),
      };
      const run = (row, start = pipelines.run) => {
        scratch.write('in.csv', `id,n\n1,1\n${row}\n`);
        return start(content, { TO: db.url });
      };
      await run('2,x');
      if (way === 'after an upgrade') fs.rmSync(scratch.at('.rowmill'), { recursive: true });
      if (way === 'after another row') await run('3,x');
      await run('2,x', way === 'on workers' ? pipelines.distribute : undefined);
      mend();
      await (await build(content)).replay();
      expect(await rows()).toEqual(['1|1', '2|0']);
    },
  );

  test.each([true, false])(
    'mended rows go when their file is sent again, with only_new: %s',
    async (isNew) => {
      const content = {
        source: { type: 'file', path: 'in/*.csv', only_new: isNew },
        columns: { n: 'integer' },
        processors: [{ type: 'add_columns', columns: { f: { from: 'file' } } }],
        sink: into('t', { mode: 'replace_partitions', partition_by: ['f'] }),
      };
      const pipeline = await build(content);
      scratch.write('in/a.csv', 'id,n\n1,1\n2,x\n5,x\n');
      scratch.write('in/b.csv', 'id,n\n3,3\n4,x\n');
      await pipeline.run();
      await sendBack(pipeline, content, {}, (text) => text.replace(/^([24]),x,/gm, '$1,0,'));
      await sendBack(pipeline, content);
      expect(await rows()).toEqual(['1|1', '2|0', '3|3', '4|0', '5|0']);
      scratch.write('in/a.csv', 'id,n\n1,1\n2,2\n5,5\n');
      await pipeline.run();
      expect(await rows()).toEqual(['1|1', '2|2', '3|3', ...(isNew ? ['4|0'] : []), '5|5']);
    },
  );

  test('a row is stale once its own file has been sent again, until it is forced', async () => {
    const pipeline = await build({
      source: { type: 'file', path: 'in/*.csv', only_new: true },
      columns: { n: 'integer' },
      processors: [{ type: 'add_columns', columns: { f: { from: 'file' } } }],
      sink: into('t', { mode: 'replace_partitions', partition_by: ['f'] }),
    });
    const night = async (files) => {
      for (const [name, text] of Object.entries(files)) scratch.write(`in/${name}.csv`, `id,n\n${text}\n`);
      expect((await pipeline.run()).isSuccess).toBe(true);
    };
    await night({ a: '1,1\n2,x', b: '3,3\n4,x' });
    await night({ a: '1,1\n2,2\n5,x' });
    await night({ c: '6,6' });
    mend();
    const replayed = await pipeline.replay();
    expect([replayed.rows.rejected, codesOf(replayed)]).toEqual([1, ['STALE_REPLAY']]);
    expect(await rows()).toEqual(['1|1', '2|2', '3|3', '4|0', '5|0', '6|6']);
    await pipeline.replay({ force: true });
    expect(await rows()).toContain('2|0');
  });
});
