import { execFileSync, spawnSync } from 'node:child_process';
import path from 'node:path';

const here = (file) => path.join(import.meta.dirname, file);

export const rowmill = (...args) => [here('../packages/cli/bin/rowmill.js'), ...args];
export const duckdb = (sql) => [here('duckdb.js'), sql];
export const makeOrders = (rows, file) => [here('make-orders.js'), String(rows), file];
export const makeShape = (shape, rows, file) => [here('make-shape.js'), shape, String(rows), file];

/** Runs a Node script to its end, and gives its wall time, peak memory and output. */
export function measure(args, exitCode = 0) {
  const started = performance.now();
  const { status, output } = spawnSync(process.execPath, ['--require', here('report-memory.cjs'), ...args], {
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
    encoding: 'utf8',
  });
  if (status !== exitCode) throw new Error(`${args.join(' ')} failed:\n${output[2]}`);
  return {
    seconds: (performance.now() - started) / 1000,
    mebibytes: Number(output[3]) / 1024,
    stdout: output[1],
  };
}

/** Runs a database's own client, and gives its wall time and output. */
export function client(program, ...args) {
  const started = performance.now();
  const stdout = execFileSync(program, args, { encoding: 'utf8' });
  return { seconds: (performance.now() - started) / 1000, stdout };
}

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Runs the commands in turn, so that all meet the same machine, and gives each one's medians. A function measures itself. */
export function inTurn(rounds, ...commands) {
  const runs = Array.from({ length: rounds }, () =>
    commands.map((command) => (Array.isArray(command) ? measure(command) : command())),
  );
  return commands.map((_, index) => ({
    seconds: median(runs.map((round) => round[index].seconds)),
    mebibytes: median(runs.map((round) => round[index].mebibytes)),
  }));
}

const results = [];

/** Prints a figure beside the most that it may be. */
export function report(what, figure, most, detail) {
  const isMet = figure <= most;
  results.push(isMet);
  const shown = figure >= 100 ? figure.toFixed(0) : figure.toFixed(2);
  console.log(
    `${what.padEnd(48)} ${shown.padStart(5)}  at most ${String(most).padEnd(4)}  ${isMet ? 'met   ' : 'MISSED'}  ${detail}`,
  );
}

export const allMet = () => results.every(Boolean);

export const ROWS = 2_000_000;
export const MOST_MEBIBYTES = 512;

export function reportTime(what, ours, peer, most) {
  report(
    what,
    ours.seconds / peer.seconds,
    most,
    `${ours.seconds.toFixed(2)} s against ${peer.seconds.toFixed(2)} s`,
  );
}

/** For a job that has no target. */
export function tell(what, ours, other) {
  const detail = `${ours.seconds.toFixed(2)} s against ${other.seconds.toFixed(2)} s, ${ours.mebibytes.toFixed(0)} MiB`;
  console.log(`${what.padEnd(48)} ${(ours.seconds / other.seconds).toFixed(2).padStart(5)}  ${detail}`);
}

/** Stops the benchmark unless two tables have the same types, and the same rows in the same order. */
export function assertSameTable(first, second) {
  const digest = (table) =>
    measure(
      duckdb(
        `select count(*), sum(hash(t)), any_value(typeof(t)) from (select row_number() over () n, * from ${table}) t`,
      ),
    ).stdout;
  if (digest(first) !== digest(second)) throw new Error(`${first} and ${second} differ`);
}
