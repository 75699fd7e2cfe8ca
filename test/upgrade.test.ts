// The present build must take up, whole, what each release stored. scripts/make-upgrade-fixtures.js made the
// fixtures with that release's own command, and shows what is in them. Never make a release's fixtures again to
// get a test to pass: users have the old files.
import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from '@jest/globals';
import { commandIn } from './support/command';
import { connect } from './support/databases';
import { duck } from './support/duckdb';
import { useScratch } from './support/scratch';

const FIXTURES = fileURLToPath(new URL('fixtures/upgrade/', import.meta.url));
const KILLED_REPLAY = fileURLToPath(new URL('fixtures/killed-replay/', import.meta.url));
const scratch = useScratch();
const command = commandIn(scratch);

function rowmill(...args) {
  const result = JSON.parse(command(...args, '--json').stdout);
  return { ...result, codes: result.messages.map(({ code }) => code) };
}

function succeed(...args) {
  const result = rowmill(...args);
  expect(result.messages.filter(({ severity }) => severity === 'critical')).toEqual([]);
  expect(result.status).toBe('success');
  return result;
}

async function sqlite(name, statement) {
  const client = connect('sqlite', scratch.at(name));
  return client.raw(statement).finally(() => client.destroy());
}

/** Reads a destination with another program, and gives each row as `a|b`. A file's rows keep their order. */
async function rowsOf(name) {
  if (name.endsWith('.db'))
    return Array.from(await sqlite(name, 'select * from t order by 1'), (row) =>
      Object.values(row).join('|'),
    );
  const at = scratch.at(name);
  const from = name.endsWith('/')
    ? `'${at}**/*.parquet' order by 1`
    : name.endsWith('.txt')
      ? `read_csv('${at}')`
      : `'${at}'`;
  return (await duck(`from ${from}`)).map((row) => row.join('|'));
}

const deadLetters = () =>
  scratch
    .read('bad.jsonl')
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

function mendDeadLetters(...replacements) {
  let text = scratch.read('bad.jsonl');
  for (const [from, to] of replacements) text = text.replace(from, to);
  scratch.write('bad.jsonl', text);
}

/** These are the rows of a checkpointed fixture that pass its rules, keys and `dedupe` steps. */
const GOOD_ROWS = [
  ...[1, 2, 3, 4, 5, 7, 8].map((seq) => `${seq}|${seq}|${100 + seq}|a${seq}|b${seq}|${seq}`),
  '14|105|5|b5|a5|14',
  '15|15|115|a15|b15|15',
];

async function expectWholeLoad(destination) {
  expect(await rowsOf(destination)).toEqual(GOOD_ROWS);
  expect(deadLetters().map(({ record, stage }) => `${record.seq} ${stage}`)).toEqual([
    '6 columns',
    '9 columns',
    '10 keys',
    '11 keys',
  ]);
}

describe.each(fs.readdirSync(FIXTURES))('files that %s wrote', (release) => {
  const restore = (name) => fs.cpSync(`${FIXTURES}${release}/${name}`, scratch.folder, { recursive: true });

  test.each([
    ['half-csv-to-sqlite', 'out.db'],
    ['half-jsonl-to-csv', 'out.csv'],
    ['half-excel-to-gzip', 'out.jsonl.gz'],
    ['half-parquet-to-folder', 'lake/'],
    ['half-glob-to-parquet', 'out.parquet'],
    ['half-sqlite-to-csv', 'out.csv'],
    ['half-txt-to-txt', 'out.txt'],
  ])('%s: a half-done checkpoint resumes, with the keys that it had seen', async (name, destination) => {
    restore(name);
    expect(succeed('run', 'p.yaml').rows).toEqual({ read: 7, written: 2, filtered: 2, rejected: 3 });
    await expectWholeLoad(destination);
  });

  test.each([
    ['finished-csv', 'out.csv'],
    ['finished-sqlite', 'out.db'],
    ['finished-before-rename', 'out.csv'],
  ])(
    '%s: a finished checkpoint is not loaded again, and its output is in place',
    async (name, destination) => {
      restore(name);
      expect(succeed('run', 'p.yaml')).toMatchObject({ rows: { read: 0 }, codes: ['ALREADY_LOADED'] });
      await expectWholeLoad(destination);
    },
  );

  test.each([
    ['source', 'in.jsonl', '"a1"', '"a0"'],
    ['pipeline', 'p.yaml', '"max": 99', '"max": 98'],
  ])('a half-done checkpoint still notices a changed %s', (_, name, from, to) => {
    restore('half-jsonl-to-csv');
    scratch.write(name, scratch.read(name).replace(from, to));
    expect(rowmill('run', 'p.yaml')).toMatchObject({ status: 'failed', codes: ['SOURCE_CHANGED'] });
  });

  test.each([
    ['only-new-sqlite', 'out.db'],
    ['only-new-folder', 'lake/'],
    ['only-new-before-rename', 'lake/'],
  ])('%s: only new files are loaded, in this run and the next', async (name, destination) => {
    restore(name);
    scratch.write('in/c.csv', 'id,city\n3,Lima\n');
    expect(succeed('run', 'p.yaml').rows.read).toBe(1);
    expect(succeed('run', 'p.yaml').rows.read).toBe(0);
    expect(await rowsOf(destination)).toEqual(['1|Oslo', '2|Rome', '3|Lima']);
  });

  test.each([
    ['cursor-integer', '4'],
    ['cursor-timestamp', "'2024-01-04 12:00:00'"],
  ])('%s: an incremental load goes on from its cursor', async (name, later) => {
    restore(name);
    await sqlite('in.db', "update t set note = 'new'");
    await sqlite('in.db', `update t set at = ${later} where id = 1`);
    expect(succeed('run', 'p.yaml').rows.read).toBe(2);
    // Row 2 is before the saved cursor, and row 3 is at it.
    expect((await rowsOf('out.db')).map((row) => row.split('|')[1])).toEqual(['new', 'old', 'new']);
  });

  test('the renames in a journal are finished, even by a run that then fails', async () => {
    restore('journal');
    // With its sources gone, the run can't write these files itself.
    fs.rmSync(scratch.at('in'), { recursive: true });
    expect(rowmill('run', 'p.yaml').codes).toContain('FILE_NOT_FOUND');
    for (const name of ['a', 'b', 'c']) expect(await rowsOf(`${name}.csv`)).toEqual([`1|new ${name}`]);
  });

  test("a mended record and a mended raw row are replayed with their file's spellings", async () => {
    restore('dead-letters');
    mendDeadLetters(['"price":"POA"', '"price":"2.000"'], [';extra', '']);
    expect(succeed('replay', 'p.yaml').rows).toMatchObject({ read: 3, written: 2, rejected: 1 });
    expect(await rowsOf('out.db')).toEqual([
      '1|1234.50|2024-01-31',
      '2|2000.00|2024-02-01',
      '3|7.25|2024-02-03',
    ]);
    expect(deadLetters()).toMatchObject([{ record: { id: '4', price: 'never' }, attempts: 1 }]);
  });

  test("old dead letters give a file to fix, which is read with their file's spellings", async () => {
    restore('dead-letters');
    expect(succeed('rejects', 'p.yaml', '--to', 'fix.csv').rows.written).toBe(3);
    scratch.write('in.csv', scratch.read('fix.csv').replace('2,POA,', '2,2.000,'));
    expect(succeed('run', 'p.yaml').rows).toMatchObject({ read: 3, written: 1, rejected: 2 });
    expect(await rowsOf('out.db')).toEqual(['1|1234.50|2024-01-31', '2|2000.00|2024-02-01']);
  });

  test('a row that is rejected again is not added to the dead letter twice', () => {
    restore('dead-letters');
    const before = deadLetters();
    expect(succeed('run', 'p.yaml').rows.rejected).toBe(3);
    expect(deadLetters()).toEqual(before);
  });

  test('entries of this version join the old ones, and each is read as its own file was', async () => {
    restore('dead-letters');
    scratch.write('in.csv', 'id,price,day\n5,0.5,2024-03-01\n6,2.000,never\n7,3.000,never\n');
    succeed('run', 'p.yaml');
    expect(deadLetters().map(({ version }) => version)).toEqual([1, 1, 1, 2, 2]);
    mendDeadLetters(['"price":"POA"', '"price":"2.000"'], [/"day":"never"/g, '"day":"2024-03-02"']);
    scratch.write('bad.jsonl', scratch.read('bad.jsonl').split('\n').toSpliced(3, 1).reverse().join('\n'));
    expect(succeed('replay', 'p.yaml').rows).toMatchObject({ written: 2, rejected: 2 });
    expect(await rowsOf('out.db')).toEqual([
      '1|1234.50|2024-01-31',
      '2|2000.00|2024-02-01',
      '5|0.50|2024-03-01',
      '7|3.00|2024-03-02',
    ]);
  });

  test('a row with an omitted column is replayed only once the value is back', async () => {
    restore('dead-letters-omitted');
    mendDeadLetters(['"n":"many"', '"n":"2","card":"second"'], ['"n":"many"', '"n":"3"']);
    succeed('replay', 'p.yaml');
    expect(await rowsOf('out.db')).toEqual(['1|1|first', '2|2|second']);
    expect(deadLetters()).toMatchObject([{ record: { id: '3' }, omitted: ['card'] }]);
  });

  test('a replay into an upsert overwrites a row only with an entry of the latest run', async () => {
    restore('dead-letters-upsert');
    mendDeadLetters(['"n":"earlier"', '"n":"10"'], ['"n":"latest"', '"n":"21"']);
    expect(succeed('replay', 'p.yaml').codes).toEqual(['STALE_REPLAY']);
    expect(await rowsOf('out.db')).toEqual(['1|11', '2|21']);
  });

  test("a manifest gives the live parts and the partitions' types, and takes another commit", async () => {
    restore('manifest');
    const [part] = scratch.list('lake/city=Oslo/zip=150');
    fs.cpSync(scratch.at(`lake/city=Oslo/zip=150/${part}`), scratch.at('lake/city=Bern/zip=1/stray.parquet'));
    const liveRows = async () => {
      expect(succeed('copy', 'lake/', 'out.parquet').codes).toEqual(['UNEXPECTED_FILE']);
      return duck(`select id::int, city, zip from '${scratch.at('out.parquet')}' order by id`);
    };
    const others = [
      [2, 'a/b', '150'],
      [3, null, '7'],
    ];
    expect(await liveRows()).toEqual([[1, 'Oslo', '150'], ...others]);

    scratch.write('in.csv', 'id,city,zip\n4,Oslo,150\n');
    succeed('run', 'p.yaml');
    expect(await liveRows()).toEqual([...others, [4, 'Oslo', '150']]);
    expect(scratch.list('lake/city=Oslo/zip=150')).not.toContain(part);
  });
});

// Commit 4a82dfe made these files. It replayed row 2, and was stopped before it took that entry out.
test('a replay whose state lists its entries by id is finished, and loads no row twice', async () => {
  fs.cpSync(KILLED_REPLAY, scratch.folder, { recursive: true });
  mendDeadLetters(['"n":"three"', '"n":"3"']);
  expect(succeed('replay', 'p.yaml').rows).toMatchObject({ read: 1, written: 1 });
  expect([await rowsOf('out.db'), deadLetters()]).toEqual([['1|1', '2|2', '3|3'], []]);
});
