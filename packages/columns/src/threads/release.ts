import { MessageChannel, type MessagePort } from 'node:worker_threads';

let nowhere: MessagePort | undefined;

/**
 * Frees buffers now, by sending them through a closed port. Left to the collector, every 32 MiB of buffers
 * costs a collection of the whole heap. The caller must own the whole buffers, and all their views go empty.
 */
export function release(views: readonly (ArrayBufferView | undefined)[]): void {
  if (!nowhere) {
    nowhere = new MessageChannel().port1;
    nowhere.close();
  }
  nowhere.postMessage(undefined, [
    ...new Set(views.flatMap((view) => (view?.byteLength ? [view.buffer as ArrayBuffer] : []))),
  ]);
}
