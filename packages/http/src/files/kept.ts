// A run opens a file several times: to compare it with its state, to read it, to start over, and for each of its sheets.
// Each table has a storage of its own, so the downloads are kept here, under the signal that ends their run.
import type { Download } from './download.js';

const runs = new WeakMap<AbortSignal, Map<string, Download>>();

export function keptDownload(key: string, until?: AbortSignal): Download | undefined {
  return until && runs.get(until)?.get(key);
}

/** Keeps a download until a signal aborts, and then closes it. If this returns false, closing is left to the caller. */
export function keep(key: string, download: Download, until?: AbortSignal): boolean {
  if (!until || until.aborted) return false;
  const downloads = runs.get(until) ?? new Map<string, Download>();
  if (downloads.has(key)) return false;
  if (downloads.size === 0)
    until.addEventListener('abort', () => {
      runs.delete(until);
      for (const each of downloads.values()) each.close().catch(() => undefined);
    });
  runs.set(until, downloads.set(key, download));
  return true;
}
