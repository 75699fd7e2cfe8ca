// Makes one chosen write, sync, rename or commit of this process fail.
import fs from 'node:fs/promises';
import { createRequire, syncBuiltinESMExports } from 'node:module';

/**
 * - `fails`: the step doesn't happen, and says so. A write gets halfway.
 * - `lies`: it happens, but says that it failed, as when the answer to a COMMIT is lost.
 * - `dies`: it fails, and so does every later one, cleaning up included, as if the process were gone.
 */
export const KINDS = ['fails', 'lies', 'dies'];

let plan;

/** Runs some work with a fault at one step, from 0. Gives how many steps it came to. */
export async function withFault(at, kind, work) {
  const controller = new AbortController();
  plan = { at, kind, steps: 0, controller };
  try {
    await work(controller.signal);
    return plan.steps;
  } finally {
    plan = undefined;
  }
}

function intercept(owner, name, failure, { isStep = () => true, halfway } = {}) {
  const real = owner[name];
  owner[name] = async function (...args) {
    if (!plan || !isStep(...args)) return real.apply(this, args);
    const { at, kind, controller } = plan;
    const step = plan.steps++;
    if (step !== at && !(kind === 'dies' && step > at)) return real.apply(this, args);
    if (kind === 'dies') controller.abort();
    if (step === at && kind === 'lies') await real.apply(this, args);
    else if (step === at && halfway) await real.apply(this, halfway(...args));
    throw Object.assign(new Error('a planned fault'), failure);
  };
}

const DISK = { code: 'EIO', errno: -5 };
const probe = await fs.open(process.execPath);
const handles = Object.getPrototypeOf(probe);
await probe.close();
intercept(handles, 'write', DISK, {
  halfway: (bytes, offset, length, position) => [bytes, offset, length >> 1, position],
});
for (const name of ['sync', 'truncate']) intercept(handles, name, DISK);
for (const name of ['rename', 'rm', 'truncate']) intercept(fs, name, DISK);
syncBuiltinESMExports();

// The copy that the package itself loads.
const knex = createRequire(import.meta.resolve('@rowmill/sql'))('knex');
for (const client of ['better-sqlite3', 'pg', 'mysql2']) {
  const driver = Object.getPrototypeOf(knex({ client, useNullAsDefault: true }).client);
  intercept(
    driver,
    '_query',
    { code: 'ECONNRESET' },
    { isStep: (_, { sql }) => /^(commit|insert|delete)/i.test(sql) },
  );
}
