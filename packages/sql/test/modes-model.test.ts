// Each mode, night after night, against a plain model of it.
import { describe, expect, test } from '@jest/globals';
import { DIALECTS, useDatabase } from '../../../test/support/databases';
import { useScratch } from '../../../test/support/scratch';
import { into, usePipelines } from './sources';

const scratch = useScratch();
const NIGHTS = 6;
/** The table refuses this text, so only the database can tell that such a row is bad. */
const REFUSED = 'no';

function seeded(seed) {
  let state = seed;
  const below = (limit) => Math.floor(((state = (state * 48271) % 2147483647) / 2147483647) * limit);
  return { below, pick: (values) => values[below(values.length)] };
}

/** A night's rows. Most are as they were, some keys come twice, and some rows are bad. */
function rowsFor({ below, pick }, earlier) {
  const fresh = (id) => ({
    id,
    part: id % 3 === 0 ? null : ['x', 'X'][id % 2],
    s: pick(['a', 'A', 'a ', null, 'a', REFUSED]),
    n: pick([1, 2, null, 1, 'bad']),
  });
  const ids = Array.from({ length: 9 }, (_, id) => id + 1).filter(() => below(4) > 0);
  const rows = ids.map((id) => (below(3) > 0 && earlier.find((row) => row.id === id)) || fresh(id));
  return [{ id: 10, part: 'y', s: 'a', n: 1 }, ...rows, ...ids.filter(() => below(8) === 0).map(fresh)];
}

const isGood = ({ s, n }) => s !== REFUSED && n !== 'bad';
const lastOfEach = (rows) => [...new Map(rows.map((row) => [row.id, row])).values()];

/** Gives the table after a night, and how many rows that removed. A row that has `ended` is stamped. */
function model(table, rows, { mode, partition_by: isPartitioned, deleted_at: stamps, track }) {
  const good = rows.filter(isGood);
  const isTouched = (row) => !isPartitioned || good.some(({ part }) => part === row.part);
  if (mode === 'replace_partitions') return { after: [...table.filter((row) => !isTouched(row)), ...good] };

  const after = table.map((row) => ({ ...row }));
  const changes = { inserted: 0, updated: 0, deleted: 0 };
  for (const row of lastOfEach(good)) {
    const old = after.find(({ id, ended }) => id === row.id && !(ended && mode === 'history'));
    const differs = (names) => names.some((name) => old[name] !== row[name]);
    if (!old) changes.inserted++;
    else if (old.ended || differs(['s', 'n'])) changes.updated++;
    if (old && mode === 'history' && differs(track ?? ['s', 'n'])) {
      after.push({ ...row });
      old.ended = true;
    } else if (old) Object.assign(old, row, { ended: false });
    else after.push({ ...row });
  }
  const absent = after.filter((row) => !row.ended && isTouched(row) && !rows.some(({ id }) => id === row.id));
  if (mode === 'upsert') return { after, changes };
  for (const row of absent) row.ended = true;
  changes.deleted = absent.length;
  return { after: stamps || mode === 'history' ? after : after.filter(({ ended }) => !ended), changes };
}

const MODES = {
  upsert: { mode: 'upsert', key: 'id' },
  sync: { mode: 'sync', key: 'id', max_deleted_percent: 100 },
  'sync with stamps and partitions': {
    ...{ mode: 'sync', key: 'id', max_deleted_percent: 100 },
    ...{ deleted_at: 'valid_to', partition_by: 'part' },
  },
  history: { mode: 'history', key: 'id', max_deleted_percent: 100 },
  'history of one column': { mode: 'history', key: 'id', max_deleted_percent: 100, track: ['s'] },
  replace_partitions: { mode: 'replace_partitions', partition_by: 'part' },
};

describe.each(DIALECTS)('%s', (dialect) => {
  const db = useDatabase(dialect, scratch);
  const pipelines = usePipelines(scratch);
  const time = { postgres: 'timestamptz', mysql: 'datetime', sqlite: 'timestamptz' }[dialect];
  const text = dialect === 'sqlite' ? 'text collate nocase' : 'varchar(9)';

  test.each(Object.keys(MODES))('%s does what its model does', async (name) => {
    const settings = MODES[name];
    const random = seeded(1 + 7 * name.length + dialect.length);
    await db.sql(
      `create table t (id integer, part ${text}, s ${text} check (s <> '${REFUSED}'), n integer, valid_from ${time}, valid_to ${time})`,
      'create index by_id on t (id)',
    );
    let [table, rows] = [[], []];
    for (let night = 0; night < NIGHTS; night++) {
      rows = rowsFor(random, rows);
      // Which of a key's rows have gone into an old version's untracked columns depends on the batches.
      if (settings.track) rows = lastOfEach(rows);
      const cell = (value) => (value === null ? '' : `"${value}"`);
      scratch.write(
        'in.csv',
        ['id,part,s,n', ...rows.map((row) => Object.values(row).map(cell).join())].join('\n'),
      );
      const result = await pipelines.run(
        {
          source: { type: 'file', path: 'in.csv' },
          columns: { id: 'integer', part: 'string', s: 'string', n: 'integer' },
          dead_letter: { path: 'bad.jsonl', max_percent: 100 },
          batch_size: random.pick([3, 5, 100]),
          sink: into('t', settings),
        },
        { TO: db.url },
      );
      expect(result.raised).toBeUndefined();

      const { after, changes } = model(table, rows, settings);
      table = after;
      const ended = "case when valid_to is null then 'live' else 'ended' end as ended";
      const found = await db.sql(`select id, part, s, n, ${ended} from t order by id, valid_from`);
      const expected = table
        .toSorted((a, b) => a.id - b.id)
        .map(({ id, part, s, n, ended: has }) =>
          [id, part, s, n, has ? 'ended' : 'live'].map(String).join('|'),
        );
      if (!changes) {
        expect(found.sort()).toEqual(expected.sort());
        continue;
      }
      expect(found).toEqual(expected);
      const { inserted, updated, unchanged, deleted } = result.changes.get('in');
      expect([inserted, deleted, inserted + updated + unchanged]).toEqual([
        changes.inserted,
        changes.deleted,
        result.rows.written,
      ]);
      if (lastOfEach(rows).length === rows.length) expect(updated).toBe(changes.updated);
    }
  });
});
