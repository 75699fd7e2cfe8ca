import path from 'node:path';
import type { Spool, StateKey, StateStore, Workspace } from '@rowmill/core';
import { realPath } from './real-path.js';
import { privateFile, spoolFailure } from './spool.js';
import { writeAll } from './staging.js';
import { tryLock } from './state/lock.js';
import { StateFiles } from './state/state-files.js';

/** Keeps spools in the temporary folder, and state in `.rowmill` inside the given one. */
export class LocalWorkspace implements Workspace {
  readonly #folder: string;

  constructor(folder = '.') {
    this.#folder = path.resolve(folder);
  }

  state(key: StateKey): StateStore {
    return new StateFiles(path.join(this.#folder, '.rowmill'), key);
  }

  async lock(name: string): Promise<(() => Promise<void>) | undefined> {
    return tryLock(JSON.stringify([await realPath(this.#folder), name]));
  }

  async spool(): Promise<Spool> {
    const failed = spoolFailure('the rows');
    const handle = await privateFile().catch(failed);
    let end = 0;
    const reader = (position: number, length: number) => async () => {
      const bytes = new Uint8Array(Buffer.allocUnsafeSlow(length).buffer);
      for (let at = 0; at < length;)
        at += (await handle.read(bytes, at, length - at, position + at).catch(failed)).bytesRead;
      return bytes;
    };
    return {
      async put(bytes) {
        await writeAll(handle, bytes).catch(failed);
        end += bytes.length;
        return reader(end - bytes.length, bytes.length);
      },
      close: () => handle.close(),
    };
  }
}
