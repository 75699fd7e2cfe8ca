// Preloaded into each measured process, ours and the peer's.
const { writeSync } = process.getBuiltinModule('node:fs');

if (process.getBuiltinModule('node:worker_threads').isMainThread) {
  process.on('exit', () => writeSync(3, String(process.resourceUsage().maxRSS)));
}
