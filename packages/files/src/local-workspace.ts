import type { Spool, Workspace } from '@rowmill/core';
import { privateFile, spoolFailure } from './spool.js';
import { writeAll } from './staging.js';

/** Keeps spools in the temporary folder. */
export class LocalWorkspace implements Workspace {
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
