// Jest's filter for `npm test`. It leaves the slowest suites to the full run, so that a first run takes under three minutes.
const SLOW = [
  ...[
    'again',
    'installed',
    'looking',
    'passwords',
    'plugin-failures',
    'plugins',
    'replay-and-state',
    'report',
    'rules',
    'tables',
    'whole-databases',
  ].map((name) => `packages/cli/test/${name}`),
  'packages/csv/test/untidy',
  'packages/engine/test/diff-values',
  'packages/engine/test/distributed',
  'packages/engine/test/speculation',
  'packages/files/test/parts',
  'packages/http/test/command',
  'packages/http/test/files',
  'packages/json/test/fuzz',
  'packages/json/test/sparse',
  'packages/parquet/test/flat',
  'packages/schema/test/relations',
  'packages/testkit/test/built-in',
  'test/application',
  'test/docs',
  'test/upgrade',
  'test/uploads-example',
];

module.exports = function chooseSuites(paths) {
  if (process.env.ROWMILL_TEST_EVERYTHING) return { filtered: paths };
  const isSlow = (path) => SLOW.some((name) => path.replaceAll('\\', '/').endsWith(`/${name}.test.ts`));
  const filtered = paths.filter((path) => !isSlow(path));
  if (filtered.length < paths.length)
    console.warn(`Leaving out ${paths.length - filtered.length} slow suites. To run them too: npm run jest`);
  return { filtered };
};
