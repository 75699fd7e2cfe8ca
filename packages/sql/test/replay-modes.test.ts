// Replaying the rows that a nightly load rejected.
import { describe, expect, test } from '@jest/globals';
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
