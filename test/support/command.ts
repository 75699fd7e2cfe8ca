import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const BIN = fileURLToPath(new URL('../../packages/cli/bin/rowmill.js', import.meta.url));

/** Runs the built command in a scratch folder, with an odd time zone and locale. */
export function commandIn(scratch, environment = () => ({})) {
  return (...args) =>
    spawnSync(process.execPath, [BIN, ...args], {
      cwd: scratch.folder,
      encoding: 'utf8',
      env: { ...process.env, TZ: 'Pacific/Chatham', LANG: 'de_DE', ...environment() },
    });
}
