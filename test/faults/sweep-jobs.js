// The jobs of the sweep. Each has a pipeline as its `content`, and may have:
//
// - `to`, `from`: the dialects of the databases that the variables DB and FROM name.
// - `places`: where its faults happen. The default is `disk` and `database`; the others are `s3` and `source`.
// - `run`: how it is run. The default is `runLocally`.
// - `prepare`: makes, once, the folder and the source database that every round starts from.
// - `fill`: puts objects in the emptied bucket before every round.
// - `isStateless`: a run that reported its rows as written is not repeated, because it would add them again.
// - `isAtomic`: even before the second run, the destination must be as it was or as a clean run leaves it.
import fs from 'node:fs';
import path from 'node:path';
import { file, pipeline, sinkTo } from './jobs.js';
import { replay, runOnWorkers } from './runs.js';

const lake = (at = 'lake/') => file(at, { mode: 'append', max_file_size: 8000 });
const onlyNew = (glob = 'part-*.csv') => file(glob, { only_new: true });
const inBucket = (key) => `s3://\${bucket}/${key}`;
const WITH_BUCKET = { params: { bucket: null } };
const sourceTable = (keys) => ({ type: 'sql', connection_url_env: 'FROM', table_name: 'origin', ...keys });

const checkpointed = (from, to) => ({ to, content: pipeline(file(from), sinkTo(to), { batch_size: 5 }) });
const plain = (to, source = file('in.csv')) => ({
  to,
  content: pipeline(source, sinkTo(to), { checkpoint: false }),
});

const replayed = (to, options) => ({
  ...plain(to),
  run: (document, runtime, signal) => replay(document, { ...runtime, ...options }, signal),
  async prepare({ folder, load }) {
    await load();
    const letters = path.join(folder, 'bad.jsonl');
    fs.writeFileSync(
      letters,
      fs.readFileSync(letters, 'utf8').replace('"n":"bad"', '"n":"7"').replace('"n":"bad"', '"n":"8"'),
    );
  },
});

/** Workers refuse keys and `dedupe`, which need the whole table. */
const WITHOUT_KEYS = { columns: { n: 'integer' }, processors: [] };
const onWorkers = (to, sink) => ({
  to,
  run: runOnWorkers,
  isStateless: true,
  content: pipeline(file('part-*.csv'), sink, { checkpoint: false, ...WITHOUT_KEYS }),
});

/** Copies in.jsonl into the source database. `seq` is the primary key, and `version` is a cursor. */
async function fillSource({ folder, source }) {
  const lines = fs.readFileSync(path.join(folder, 'in.jsonl'), 'utf8').trim().split('\n');
  await source.use(async (client) => {
    await client.raw(
      'create table origin (seq integer primary key, version integer, id integer, n text, note text)',
    );
    await client('origin').insert(lines.map((line, seq) => ({ seq, version: seq, ...JSON.parse(line) })));
  });
}

/** A server is reached through the proxy. SQLite has no connection to cut, so only the sink's faults interrupt it. */
const fromDatabase = (from) => ({
  from,
  to: 'sqlite',
  places: ['source', 'database'],
  content: pipeline(sourceTable(), sinkTo('sqlite'), { batch_size: 5 }),
  prepare: fillSource,
});

const incremental = (from) => ({
  from,
  to: 'sqlite',
  places: from === 'sqlite' ? ['database'] : ['source'],
  content: pipeline(
    sourceTable({ incremental: { cursor: 'version' } }),
    { ...sinkTo('sqlite'), mode: 'upsert', key: ['seq'] },
    { batch_size: 4, ...WITHOUT_KEYS },
  ),
  async prepare(setting) {
    await fillSource(setting);
    await setting.load();
    // The cursor falls as the key rises, so a cursor that is saved too early hides the rows that are still to come.
    await setting.source.use(async (client) => {
      await client.raw("update origin set version = 100 - seq, note = 'changed' where seq % 2 = 0");
      await client('origin').insert({ seq: 50, version: 50, id: 50, n: '50', note: 'added' });
    });
  },
});

/** The lookback takes in rows that have arrived, and they must not arrive again. */
const versions = () => ({
  ...incremental('sqlite'),
  to: undefined,
  places: ['disk'],
  content: pipeline(sourceTable({ incremental: { cursor: 'version', lookback: 5 } }), lake(), {
    batch_size: 4,
    ...WITHOUT_KEYS,
  }),
});

/** A mode's second night. Of the first night's rows, some have changed, some are rejected now and one is gone. */
const secondNight = (to, keys) => ({
  to,
  content: pipeline(file('in.csv'), { ...sinkTo(to), ...keys }, { checkpoint: false }),
  fill: ({ database }) =>
    database.use(async (client) => {
      const [stamps, nulls] =
        keys.mode === 'history'
          ? [', valid_from timestamp null, valid_to timestamp null', ', null, null']
          : ['', ''];
      await client.raw(`create table loaded (id integer, n integer, note text${stamps})`);
      await client.raw(
        `insert into loaded values ${[1, 2, 3, 99].map((id) => `(${id}, 500, 'old'${nulls})`).join()}`,
      );
    }),
});

/** Of two loaded files, one is sent again with other rows. */
const resent = (to, sink) => ({
  to,
  content: pipeline(
    onlyNew(),
    { ...sink, mode: 'replace_partitions', partition_by: ['origin'] },
    {
      checkpoint: false,
      dead_letter: { path: 'bad.jsonl', max_percent: 90 },
      processors: [{ type: 'add_columns', columns: { origin: { from: 'file' } } }],
    },
  ),
  async prepare({ folder, load }) {
    await load();
    fs.writeFileSync(path.join(folder, 'part-1.csv'), 'id,n,note\n70,1,mended\n71,2,added\n');
  },
});

/** Two unrelated tables, each given as a source and a sink, that share the dead letter. */
function twoTables([a, b], { checkpoint = false, ...rules } = {}) {
  const tableOf = ([source, sink]) => {
    const { columns, processors } = pipeline(source, sink, rules);
    return { source, columns, processors, sink };
  };
  const tables = { a: tableOf(a), b: tableOf(b) };
  return { version: 1, name: 'job', checkpoint, batch_size: 5, dead_letter: 'bad.jsonl', tables };
}

export const JOBS = {
  csv: checkpointed('in.jsonl', 'out.csv'),
  gzip: checkpointed('in.parquet', 'out.jsonl.gz'),
  json: checkpointed('in.csv', 'out.json'),
  parquet: checkpointed('part-*.csv', 'out.parquet'),
  sqlite: checkpointed('in.parquet', 'sqlite'),
  postgres: checkpointed('in.csv', 'postgres'),
  mysql: checkpointed('in.jsonl', 'mysql'),
  only_new: plain('sqlite', onlyNew()),
  replay: replayed('sqlite'),
  replay_to: replayed('out.csv', { to: 'late.csv' }),
  lake: { content: pipeline(file('in.csv'), lake(), { batch_size: 5 }) },
  only_new_lake: { content: pipeline(onlyNew(), lake(), { checkpoint: false }) },
  tables: {
    content: {
      version: 1,
      name: 'job',
      tables: {
        a: { source: file('in.csv'), sink: file('a.csv') },
        b: { source: file('in.jsonl'), sink: file('b.csv') },
      },
    },
  },

  s3_lake: {
    places: ['s3'],
    content: pipeline(file('in.csv'), lake(inBucket('lake/')), { batch_size: 7, ...WITH_BUCKET }),
  },
  s3_file: {
    places: ['s3', 'disk'],
    isAtomic: true,
    content: pipeline(file('in.csv'), file(inBucket('out.csv')), { checkpoint: false, ...WITH_BUCKET }),
    fill: ({ bucket }) => bucket.put('out.csv', 'id,n,note\n1,1,old\n'),
  },
  s3_source: {
    to: 'sqlite',
    places: ['s3'],
    content: pipeline(onlyNew(inBucket('part-*.csv')), sinkTo('sqlite'), { batch_size: 5, ...WITH_BUCKET }),
    async fill({ bucket, folder }) {
      for (const name of ['part-1.csv', 'part-2.csv'])
        await bucket.put(name, fs.readFileSync(path.join(folder, name)));
    },
  },

  workers_lake: onWorkers(undefined, lake()),
  workers_postgres: { ...onWorkers('postgres', sinkTo('postgres')), places: ['database'] },

  from_sqlite: fromDatabase('sqlite'),
  from_postgres: fromDatabase('postgres'),
  from_mysql: fromDatabase('mysql'),
  incremental_sqlite: incremental('sqlite'),
  incremental_postgres: incremental('postgres'),
  versions_lake: versions(),

  sync_sqlite: secondNight('sqlite', { mode: 'sync' }),
  history_sqlite: secondNight('sqlite', { mode: 'history' }),
  history_postgres: secondNight('postgres', { mode: 'history' }),
  resent_sqlite: resent('sqlite', sinkTo('sqlite')),
  resent_lake: resent(undefined, file('lake/')),

  tables_only_new: {
    to: 'sqlite',
    content: twoTables([
      [onlyNew(), sinkTo('sqlite')],
      [onlyNew('in.jsonl'), lake()],
    ]),
  },
  tables_checkpoint: {
    to: 'sqlite',
    content: twoTables(
      [
        [file('in.csv'), sinkTo('sqlite')],
        [file('in.jsonl'), file('out.csv')],
      ],
      { checkpoint: true },
    ),
  },
  workers_only_new: {
    to: 'postgres',
    run: runOnWorkers,
    content: twoTables(
      [
        [onlyNew(), sinkTo('postgres')],
        [onlyNew('in.jsonl'), lake()],
      ],
      WITHOUT_KEYS,
    ),
  },
};
