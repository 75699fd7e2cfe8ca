// Peak memory when every row but one is rejected, whatever rejects it and wherever it then goes.
import { closeSync, openSync, readSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { duckdb, measure, MOST_MEBIBYTES, report, rowmill } from './measure.js';

const ROWS = Number(process.env.REJECTED_ROWS ?? 1_000_000);
/** Forty reasons for each row make an entry of 8 kB, so that job has this many times fewer rows. */
const WIDE_SHARE = 10;
const WIDE = Array.from({ length: 40 }, (_, at) => `c${at}`);

const file = (path) => ({ type: 'file', path });
const QUANTITY = { columns: { qty: 'integer' } };

/** Each job has its source, and what else its pipeline and its command have. */
const JOBS = {
  'A conversion, CSV': ['short.csv', QUANTITY],
  'A conversion, JSON Lines': ['short.jsonl', QUANTITY],
  'A conversion, Parquet': ['short.parquet', QUANTITY],
  'A rule, with the report': [
    'short.csv',
    { columns: { id: { type: 'integer', max: 0 } } },
    '--report',
    'report.html',
  ],
  'A duplicate key': ['short.csv', { columns: { note: { type: 'string', unique: true } } }],
  'A ragged line': ['ragged.csv', {}],
  'An expression': [
    'short.csv',
    { processors: [{ type: 'compute', columns: { n: 'cast(qty as integer)' } }] },
  ],
  'Forty reasons, CSV': ['wide.csv', { columns: Object.fromEntries(WIDE.map((name) => [name, 'integer'])) }],
  'Forty reasons, Parquet': [
    'wide.parquet',
    { columns: Object.fromEntries(WIDE.map((name) => [name, 'integer'])) },
  ],
};

function makeSources(rows) {
  const copy = (select, count, name, options = '') =>
    measure(duckdb(`copy (select ${select} from range(${count + 1}) t(i)) to '${name}' ${options}`));
  const bad = (text) => `if(i = 0, '1', ${text})`;
  for (const name of ['short.csv', 'short.jsonl', 'short.parquet'])
    copy(`i id, ${bad("'x' || i % 1000")} qty, 'hello' note`, rows, name);
  for (const name of ['wide.csv', 'wide.parquet'])
    copy(WIDE.map((column) => `${bad("'x'")} ${column}`).join(), rows / WIDE_SHARE, name);
  copy(`i id, ${bad("'1,2'")} qty`, rows, 'ragged.csv', "(quote '')");
}

function linesIn(name) {
  const [handle, block] = [openSync(name), Buffer.alloc(2 ** 20)];
  let lines = 0;
  for (let length; (length = readSync(handle, block)) > 0;)
    for (let at = -1; (at = block.indexOf(10, at + 1)) >= 0 && at < length;) lines++;
  closeSync(handle);
  return lines;
}

/** Runs a command on the pipeline, and stops the benchmark unless it and the dead letter have these counts. */
function check(what, expected, entries, command, ...args) {
  const { mebibytes, seconds, stdout } = measure(rowmill(command, 'bad.yaml', '--json', ...args));
  const { rows } = JSON.parse(stdout);
  if (
    Object.entries(expected).some(([key, count]) => rows[key] !== count) ||
    linesIn('bad.jsonl') !== entries
  )
    throw new Error(`${what}: wrong counts`);
  const size = `${(statSync('bad.jsonl').size / 1e6).toFixed(0)} MB`;
  report(`${what}, MiB`, mebibytes, MOST_MEBIBYTES, `${seconds.toFixed(1)} s, a dead letter of ${size}`);
}

function writePipeline(source, rest) {
  const ends = { source: file(source), sink: file('out.parquet') };
  writeFileSync('bad.yaml', JSON.stringify({ version: 1, ...ends, dead_letter: 'bad.jsonl', ...rest }));
}

function clear() {
  for (const name of [
    'bad.jsonl',
    '.bad.jsonl.readings',
    'bad.jsonl.loaded',
    'fix.csv',
    'late.parquet',
    '.rowmill',
  ])
    rmSync(name, { recursive: true, force: true });
}

function load(what, rows, source, rest, ...args) {
  clear();
  writePipeline(source, rest);
  check(what, { written: 1, rejected: rows }, rows, 'run', ...args);
}

export function rejectsMemory() {
  for (const rows of [ROWS, 3 * ROWS]) {
    console.log(`${rows.toLocaleString('en')} rejected rows:`);
    makeSources(rows);
    for (const [what, [source, ...rest]] of rows === ROWS ? Object.entries(JOBS) : [])
      load(what, source.startsWith('wide') ? rows / WIDE_SHARE : rows, source, ...rest);
    load('A rule', rows, 'short.csv', { columns: { id: { type: 'integer', max: 0 } } });
    check('  run again', { rejected: rows }, rows, 'run');
    check('  as a file to fix', { written: rows }, rows, 'rejects', '--to', 'fix.csv');
    check('  replayed in vain', { rejected: rows }, rows, 'replay', '--to', 'late.parquet');
    writePipeline('short.csv', { columns: { id: 'integer' } });
    check('  replayed', { written: rows }, 0, 'replay', '--to', 'late.parquet');
  }
  clear();
}
