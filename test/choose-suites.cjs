// Jest's filter for `npm test`. It leaves the slowest suites to the full run, so that a first run takes under three minutes.
const SLOW = Object.entries({
  'packages/arrow/test': 'arrow',
  'packages/cli/test':
    'again databases installed looking operating passwords plugin-failures plugins replay-and-state report rules tables whole-databases',
  'packages/columns/test': 'fast-paths',
  'packages/csv/test': 'csv-reader rows-and-headers splitting untidy',
  'packages/duckdb/test': 'queries silent-changes',
  'packages/engine/test': 'diff-values distributed speculation',
  'packages/files/test': 'many-parts only-new parts',
  'packages/http/test': 'command files nginx',
  'packages/json/test': 'fuzz sparse',
  'packages/parquet/test': 'flat flat-decoding pieces',
  'packages/processors/test': 'row-processors',
  'packages/schema/test': 'many-bad-rows patterns relations',
  'packages/testkit/test': 'built-in',
  'packages/xlsx/test': 'scanner write-rows',
  test: 'application docs import-rules upgrade uploads-example',
}).flatMap(([folder, names]) => names.split(' ').map((name) => `${folder}/${name}`));

module.exports = function chooseSuites(paths) {
  if (process.env.ROWMILL_TEST_EVERYTHING) return { filtered: paths };
  const isSlow = (path) => SLOW.some((name) => path.replaceAll('\\', '/').endsWith(`/${name}.test.ts`));
  const filtered = paths.filter((path) => !isSlow(path));
  if (filtered.length < paths.length)
    console.warn(`Leaving out ${paths.length - filtered.length} slow suites. To run them too: npm run jest`);
  return { filtered };
};
