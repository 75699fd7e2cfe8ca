// Checkpoints, incremental loads and replay, from pipeline files. test/faults has the failures at every step.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { describe, expect, test } from '@jest/globals';
import { BIN, commandIn } from '../../../test/support/command';
import { available, DIALECTS, useDatabase } from '../../../test/support/databases';
import { lines } from '../../../test/support/runs';
import { useScratch } from '../../../test/support/scratch';

const scratch = useScratch();
const file = (path, keys) => ({ type: 'file', path, ...keys });
const table = (name, keys) => ({ type: 'sql', connection_url_env: 'DB', table_name: name, ...keys });
const pipeline = (keys) =>
  scratch.write(
    'p.yaml',
    JSON.stringify({ version: 1, name: 'job', source: file('in.csv'), sink: file('out.csv'), ...keys }),
  );
const letters = () => scratch.read('bad.jsonl').split('\n').filter(Boolean).map(JSON.parse);
const mend = (from, to) => scratch.write('bad.jsonl', scratch.read('bad.jsonl').replaceAll(from, to));

function commands(environment) {
  const rowmill = commandIn(scratch, environment);
  const result = (command, ...args) => {
    const { rows, messages, status } = JSON.parse(rowmill(command, 'p.yaml', '--json', ...args).stdout);
    return { ...rows, status, codes: messages.map(({ code }) => code), said: messages.at(-1)?.message };
  };
  return {
    rowmill,
    run: (...args) => result('run', ...args),
    replay: (...args) => result('replay', ...args),
  };
}

/** A processor that dies, or waits, at the first batch past the number of rows in the file `stop`. */
function stopper() {
  scratch.write(
    'stop.mjs',
    `import fs from 'node:fs';
    export class Stop {
      rows = 0;
      async process(batch) {
        const [rows, how] = fs.existsSync('stop') ? fs.readFileSync('stop', 'utf8').split(' ') : [];
        if ((this.rows += batch.numRows) <= rows || !rows) return batch;
        if (!how) fs.rmSync('stop'), process.kill(process.pid, 'SIGKILL');
        fs.writeFileSync('waiting', '');
        while (fs.existsSync('stop')) await new Promise((resolve) => setTimeout(resolve, 20));
        return batch;
      }
    }`,
  );
  return [{ type: 'module', use: 'stop:Stop' }];
}

async function startAndWait(rows, DB = '') {
  scratch.write('stop', `${rows} wait`);
  const child = spawn(process.execPath, [BIN, 'run', 'p.yaml', '--json'], {
    cwd: scratch.folder,
    env: { ...process.env, DB },
  });
  let stdout = '';
  child.stdout.on('data', (text) => (stdout += text));
  while (!fs.existsSync(scratch.at('waiting'))) await setTimeout(20);
  return async (signal) => {
    const closed = once(child, 'close');
    if (signal) child.kill(signal);
    else fs.rmSync(scratch.at('stop'));
    return [(await closed)[0], JSON.parse(stdout)];
  };
}

describe('files', () => {
  const { rowmill, run, replay } = commands();
  function stopped(keys = {}) {
    scratch.write('in.csv', `n\n${lines(10, String)}`);
    pipeline({ checkpoint: true, batch_size: 2, processors: stopper(), ...keys });
    scratch.write('stop', '4');
    expect(rowmill('run', 'p.yaml').signal).toBe('SIGKILL');
  }

  test.each(['csv', 'jsonl', 'parquet', 'csv.gz', 'json'])(
    'a large %s resumes deep inside, with its types and places',
    (ending) => {
      const filler = 'x'.repeat(60);
      scratch.write(
        'all.csv',
        `n,code,note\n${lines(150_000, (n) => `${n % 50_000 ? n : 'bad'},${n === 3 ? '007' : n},"${filler}\n"`)}`,
      );
      rowmill('copy', 'all.csv', `in.${ending}`);
      const keys = {
        source: file(`in.${ending}`),
        columns: { n: 'integer' },
        dead_letter: 'bad.jsonl',
        batch_size: 10_000,
      };
      const outcome = () => [
        scratch.read('out.jsonl'),
        letters().map(({ id, line, row }) => [id, line, row]),
      ];
      pipeline({ ...keys, sink: file('out.jsonl') });
      run();
      const clean = outcome();
      for (const name of ['out.jsonl', 'bad.jsonl']) fs.rmSync(scratch.at(name));

      pipeline({ ...keys, sink: file('out.jsonl'), checkpoint: true, processors: stopper() });
      scratch.write('stop', '95000');
      rowmill('run', 'p.yaml');
      const { offset, rows } = JSON.parse(rowmill('state', 'p.yaml', '--json').stdout).state;
      expect(offset.skip < rows.read).toBe(ending !== 'json');
      expect(run().read).toBe(150_000 - rows.read);
      expect(outcome()[1]).toEqual(clean[1]);
      expect(outcome()[0] === clean[0]).toBe(true);
    },
  );

  test('a finished source is not loaded again, even if touched, until it changes or is restarted', () => {
    stopped();
    expect(rowmill('state', 'p.yaml').stdout).toMatch(/unfinished[^]*4 read/);
    expect(run()).toMatchObject({ read: 6, written: 6 });
    scratch.write('in.csv', scratch.read('in.csv'));
    expect(run()).toMatchObject({ status: 'success', read: 0, codes: ['ALREADY_LOADED'] });
    expect(scratch.read('out.csv')).toBe(scratch.read('in.csv'));
    const { mtime } = fs.statSync(scratch.at('in.csv'));
    fs.utimesSync(scratch.write('in.csv', scratch.read('in.csv').replace('5', '6')), mtime, mtime);
    expect(run().codes).toEqual(['SOURCE_CHANGED']);
    expect(run('--restart').written).toBe(10);
  });

  test('a pipeline may change where that leaves the rows alone', () => {
    stopped();
    pipeline({ checkpoint: true, processors: stopper(), columns: { n: 'float' } });
    expect(run().codes).toEqual(['SOURCE_CHANGED']);
    pipeline({ checkpoint: true, processors: stopper(), batch_size: 3, dead_letter: 'bad.jsonl' });
    expect(run().written).toBe(6);
  });

  test.each([
    [/\.json$/, (text) => text.replace('"version": 2', '"version": 3'), /format version 3/],
    [/\.json$/, (text) => text.replace('"skip": 4', '"skip": 6'), /damaged/],
    [/\.json$/, () => '', /damaged/],
    [/\.log$/, (text) => text.slice(1), /damaged/],
    [/\.part$/, (text) => text.replace('2', '3'), /missing or damaged/],
  ])('a changed %s is an error, never a fresh start', (pattern, change, message) => {
    stopped();
    const at = scratch.at(
      [...scratch.list(), ...scratch.list('.rowmill').map((name) => `.rowmill/${name}`)].find((name) =>
        pattern.test(name),
      ),
    );
    fs.writeFileSync(at, change(fs.readFileSync(at, 'latin1')), 'latin1');
    expect(run()).toMatchObject({ codes: ['STATE_INVALID'], said: expect.stringMatching(message) });
    expect(run('--restart').written).toBe(10);
    expect(scratch.list().filter((name) => name.startsWith('.rowmill-'))).toEqual([]);
  });

  test('the next run clears what a killed one left, and --limit saves nothing', () => {
    stopped({ checkpoint: false });
    expect(scratch.list().some((name) => name.endsWith('.tmp'))).toBe(true);
    pipeline({ checkpoint: true });
    expect(run('--limit', '3').written).toBe(3);
    expect(scratch.list()).toEqual(['.rowmill', 'in.csv', 'out.csv', 'p.yaml', 'stop.mjs']);
    expect(scratch.list('.rowmill').filter((name) => name.endsWith('.json'))).toEqual([
      expect.stringMatching(/timeline/),
    ]);
  });

  test('a second run is refused while the first goes on, and SIGTERM keeps the checkpoint', async () => {
    scratch.write('in.csv', `n\n${lines(10, String)}`);
    pipeline({ checkpoint: true, batch_size: 2, processors: stopper() });
    const end = await startAndWait(4);
    expect(run().codes).toEqual(['ALREADY_RUNNING']);
    fs.rmSync(scratch.at('waiting'));
    const ending = end('SIGTERM');
    await setTimeout(200);
    fs.rmSync(scratch.at('stop'));
    expect((await ending)[0]).toBe(143);
    expect(run().read).toBe(6);
  });

  test('a budget counts the rows of the runs that it resumes', () => {
    scratch.write('in.csv', 'n\nx\n1\n2\n3\ny\n');
    pipeline({
      checkpoint: true,
      batch_size: 2,
      columns: { n: 'integer' },
      dead_letter: { path: 'bad.jsonl', max_rows: 1 },
    });
    expect([run(), run()].map(({ codes }) => codes.at(-1))).toEqual(['TOO_MANY_REJECTS', 'TOO_MANY_REJECTS']);
  });

  const query = { type: 'sql', connection_url_env: 'UNSET', query: 'select 1' };
  test.each([
    [{ checkpoint: true, name: undefined }, /needs the pipeline to have a name/],
    [{ checkpoint: true, source: file('-', { format: 'csv' }) }, /standard input/],
    [{ checkpoint: true, sink: file('-', { format: 'csv' }) }, /can't be taken back/],
    [{ checkpoint: true, sink: file('out.xlsx') }, /all at once/],
    [{ checkpoint: true, sink: table('t', { mode: 'replace' }) }, /one transaction/],
    [{ checkpoint: true, source: query }, /order_by/],
    [
      { source: table('t', { incremental: { cursor: 'at' } }), sink: table('u', { mode: 'replace' }) },
      /mode: upsert/,
    ],
    [{ source: file('*.csv', { only_new: true }), sink: file('out.parquet') }, /adds rows/],
    [
      { source: file('*.csv', { only_new: true }), sink: table('t', { commit: 'batch' }) },
      /checkpoint: true/,
    ],
  ])('validate refuses %j', (keys, message) => {
    pipeline(keys);
    expect(rowmill('validate', 'p.yaml')).toMatchObject({
      status: 3,
      stderr: expect.stringMatching(message),
    });
  });

  test('a replay reads rows as their file was read, and keeps edits exact', () => {
    scratch.write(
      'in.csv',
      'id;zip;amount;day;n\n1;007;1.234,5;15.03.2031;1\n2;12;1.000;04.03.2031;POA\n3;1;2;04.03.2031;3;x\n4;1;2;04.03.2031;TBD\n1;1;2;04.03.2031;POA\n',
    );
    pipeline({
      columns: { id: { type: 'integer', primary_key: true }, n: 'integer' },
      dead_letter: 'bad.jsonl',
    });
    run();
    mend('"n":"POA"', '"n":9007199254740993');
    mend('3;x', '3');
    expect(replay('--to', 'late.csv')).toMatchObject({ read: 4, written: 2, rejected: 2 });
    expect(scratch.read('late.csv')).toBe(
      'id,zip,amount,day,n\n2,12,1000.0,2031-03-04,9007199254740993\n3,1,2.0,2031-03-04,3\n'.replaceAll(
        '.0,',
        ',',
      ),
    );
    expect(letters().map(({ line, attempts, messages }) => [line, attempts, messages[0].code])).toEqual([
      [5, 1, 'CONVERSION_FAILED'],
      [6, 1, 'PK_DUPLICATE'],
    ]);
    expect(scratch.read('bad.jsonl')).toContain('9007199254740993');
    mend('"n":"TBD"', '"n":"4"');
    expect(replay('--to', 'late.csv').codes).toContain('WRITE_FAILED');
    expect(letters()).toHaveLength(2);
  });

  test('a replay takes JSON values, mended lines, and a mended rule', () => {
    scratch.write(
      'in.jsonl',
      '{"n":1,"any":"a","tags":[1]}\n{"n":1.5,"any":{"b":1},"tags":[2,3]}\n{"n":2,"any":"7"\n',
    );
    const keys = { source: file('in.jsonl'), dead_letter: 'bad.jsonl' };
    pipeline({ ...keys, columns: { n: 'integer' } });
    run();
    pipeline({ ...keys, columns: { n: 'decimal(3,1)' } });
    mend('\\"7\\"', '\\"7\\"}');
    expect(replay('--to', 'late.jsonl').written).toBe(2);
    expect(scratch.read('late.jsonl')).toBe(
      '{"n":1.5,"any":{"b":1},"tags":[2,3]}\n{"n":2.0,"any":"7","tags":null}\n',
    );
    expect(letters()).toEqual([]);
  });

  test('a replay keeps the values of a typed source, nested ones too', () => {
    const row = (n) =>
      `{"n":${n},"at":"2031-01-02T03:04:05.123457Z","big":9007199254740993,"inner":{"ids":[9007199254740993]},"s":""}\n`;
    scratch.write('in.jsonl', row('"1"') + row('"x"'));
    rowmill('copy', 'in.jsonl', 'in.parquet');
    pipeline({ source: file('in.parquet'), columns: { n: 'integer' }, dead_letter: 'bad.jsonl' });
    run();
    mend('"n":"x"', '"n":"2"');
    replay('--to', 'late.jsonl');
    expect(scratch.read('late.jsonl')).toBe(row(2));
  });

  test('a replay loads no row that omit cut, and stops at an entry that an edit broke', () => {
    scratch.write('in.csv', 'n,card\n1,a\nx,b\n');
    pipeline({ columns: { n: 'integer' }, dead_letter: { path: 'bad.jsonl', omit: ['card'] } });
    run();
    mend('"n":"x"', '"n":"2"');
    expect(replay('--to', 'late.csv')).toMatchObject({
      rejected: 1,
      said: expect.stringMatching(/omit left out "card"/),
    });
    expect(scratch.list()).not.toContain('late.csv');
    mend('"n":"2"', '"n":two');
    expect(replay('--to', 'late.csv')).toMatchObject({ status: 'failed', codes: ['MALFORMED_FILE'] });
  });
});

describe.each(DIALECTS)('%s', (dialect) => {
  const database = useDatabase(dialect, scratch);
  const { rowmill, run, replay } = commands(() => ({ DB: database.url }));
  const TIME = { sqlite: 'timestamp', postgres: 'timestamptz', mysql: 'datetime(6)' }[dialect];

  test('a table resumes after its key, with no row missed among keys that a float would merge', async () => {
    const rows = ['a', "b'", 'é'].flatMap((text) =>
      [2, 3, 4, 5].map((n) => `('${text.replace("'", "''")}', 900719925474099${n})`),
    );
    await database.sql(
      'create table t (k varchar(9), n bigint, primary key (k, n))',
      `insert into t values ${rows.toReversed()}`,
    );
    pipeline({ source: table('t'), checkpoint: true, batch_size: 1, processors: stopper() });
    for (const stop of ['2', '3']) {
      scratch.write('stop', stop);
      rowmill('run', 'p.yaml');
    }
    expect(run()).toMatchObject({ status: 'success', read: 7 });
    expect(scratch.read('out.csv')).toBe(
      `k,n\n${rows.map((row) => `${row.replace(/^\('|' ?(?=,)| |\)/g, '').replace("''", "'")}\n`).join('')}`,
    );
    expect(run().codes).toEqual(['ALREADY_LOADED']);
    await database.sql("insert into t values ('é', 9007199254740999)");
    expect(run().codes).toEqual(['SOURCE_CHANGED']);
  });

  test('a query resumes by order_by, which must identify a row', async () => {
    await database.sql(
      'create table t (a integer, b integer)',
      'insert into t values (1, 1), (2, 1), (3, null), (4, 2)',
    );
    const source = (order_by) => ({
      type: 'sql',
      connection_url_env: 'DB',
      query: 'select a, b + 0 as b from t where a > :a',
      parameters: { a: 0 },
      order_by,
    });
    const keys = {
      checkpoint: true,
      batch_size: 1,
      processors: stopper(),
      sink: table('u', { create_table: true }),
    };
    pipeline({ ...keys, source: source('b') });
    expect(run().said).toMatch(/null or a repeated value/);
    pipeline({ ...keys, source: source('a') });
    scratch.write('stop', '2');
    rowmill('run', 'p.yaml');
    expect(run().written).toBe(2);
    expect(await database.sql('select * from u order by a')).toEqual(['1|1', '2|1', '3|null', '4|2']);
  });

  test('a cursor keeps its full precision, and looks back', async () => {
    await database.sql(
      `create table t (id integer primary key, at ${TIME} null, n bigint)`,
      "insert into t values (1, '2021-01-01 08:00:00', 9007199254740990), (2, '2021-01-01 09:00:00.25073', 9007199254740993)",
    );
    const sync = (name, incremental) => {
      pipeline({
        name,
        source: table('t', { incremental }),
        sink: table(name, { mode: 'upsert', create_table: true }),
      });
      return run().read;
    };
    const all = () => [
      sync('a', { cursor: 'at' }),
      sync('b', { cursor: 'at', lookback: '90s' }),
      sync('c', { cursor: 'n' }),
      sync('d', { cursor: 'n', lookback: 2 }),
    ];
    expect(all()).toEqual([2, 2, 2, 2]);
    await database.sql(
      "insert into t values (3, '2021-01-01 09:00:00.25073', 9007199254740992), (4, '2021-01-01 08:59:00', 5), (5, null, null)",
    );
    expect(all()).toEqual([3, 4, 2, 3]);
    expect(sync('a', { cursor: 'n' })).toBe(0);
    expect(run().codes).toEqual(['SOURCE_CHANGED']);
    sync('e', { cursor: 'n', lookback: '1d' });
    expect(run().codes).toEqual(['DTYPE_MISMATCH']);
  });

  test('only_new goes by path and content, and finishes a stopped run before it takes new files', async () => {
    pipeline({
      source: file('in/*.csv', { only_new: true }),
      sink: table('t', { create_table: true }),
      checkpoint: true,
      batch_size: 1,
      processors: stopper(),
    });
    scratch.write('in/notes.txt', '');
    expect(run()).toMatchObject({ status: 'success', codes: [] });
    scratch.write('in/b.csv', 'n\n1\n2\n');
    scratch.write('stop', '1');
    rowmill('run', 'p.yaml');
    scratch.write('in/a.csv', 'n\n3\n');
    expect([run().written, run().written, run().written]).toEqual([1, 1, 0]);
    scratch.write('in/a.csv', 'n\n3\n');
    scratch.write('in/b.csv', 'n\n4\n');
    run();
    expect(await database.sql('select n from t order by n')).toEqual(['1', '2', '3', '4']);
    await database.sql('drop table t');
    expect(run().codes).toEqual(['STATE_INVALID']);
  });

  test("a replay adds to a replaced table, and checks keys against the table's rows", async () => {
    await database.sql('create table t (id integer, code varchar(9), n integer)');
    scratch.write('in.csv', 'id,code,n\n1,a,1\n1,b,x\n2,a,x\n3,1.10,x\n');
    const columns = {
      id: { type: 'integer', primary_key: true },
      code: { type: 'string', unique: true },
      n: 'integer',
    };
    pipeline({
      columns,
      sink: table('t', { mode: 'replace' }),
      dead_letter: { path: 'bad.jsonl', max_percent: 90 },
    });
    run();
    mend('"n":"x"', '"n":"5"');
    expect(replay()).toMatchObject({ written: 1, codes: ['PK_DUPLICATE', 'DUPLICATE_VALUE'] });
    expect(await database.sql('select * from t order by id')).toEqual(['1|a|1', '3|1.10|5']);
  });

  test('an entry from before the latest run overwrites a row only by force', async () => {
    pipeline({
      name: undefined,
      columns: { n: 'integer' },
      sink: table('t', { mode: 'upsert', key: 'id', create_table: true }),
      dead_letter: 'bad.jsonl',
    });
    for (const rows of ['1,x\n2,x\n3,3\n', '1,10\n4,4\n3,x\n']) {
      scratch.write('in.csv', `id,n\n${rows}`);
      run();
    }
    mend('"n":"x"', '"n":"7"');
    expect(replay()).toMatchObject({ written: 2, codes: ['STALE_REPLAY'] });
    expect(await database.sql('select n from t order by id')).toEqual(['10', '7', '7', '4']);
    expect(replay('--force').written).toBe(1);
  });

  if (!available('postgres', 'mysql').includes(dialect)) return;

  test('a lost connection is retried, and the result is that of a clean run', async () => {
    scratch.write('in.csv', `n\n${lines(10, (n) => (n % 4 ? n : 'x'))}`);
    const sink = table('t', { create_table: true });
    pipeline({
      checkpoint: true,
      batch_size: 2,
      columns: { n: 'integer' },
      dead_letter: 'bad.jsonl',
      processors: stopper(),
      sink,
    });
    const end = await startAndWait(5, database.url);

    // The database's own lock reaches a run from another folder.
    scratch.write(
      'other/p.yaml',
      JSON.stringify({ version: 1, name: 'job', checkpoint: true, source: file('../in.csv'), sink }),
    );
    expect(rowmill('run', 'other/p.yaml').stderr).toMatch(/ALREADY_RUNNING/);

    if (dialect === 'postgres')
      await database.sql(
        'select pg_terminate_backend(pid) from pg_stat_activity where datname = current_database() and pid <> pg_backend_pid()',
      );
    else
      for (const id of await database.sql(
        'select id from information_schema.processlist where db = database() and id <> connection_id()',
      ))
        await database.sql(`kill ${id}`).catch(() => undefined);
    const [code, { rows, counts }] = await end();
    const bad = letters().length;
    expect([code, rows, counts.error]).toEqual([
      0,
      { read: 10, written: 10 - bad, filtered: 0, rejected: bad },
      bad,
    ]);
    expect(await database.sql('select count(*) as a, count(distinct n) as b from t')).toEqual([
      `${10 - bad}|${10 - bad}`,
    ]);
  });
});
