// Holds the packages to the import rules in docs/architecture.md, their manifests to what they import, and
// their files to having no cycle of imports. Imports of types and lazy imports count too.
import { readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import path from 'node:path';
import ts from 'typescript';

const PLUGINS = [
  'files',
  'csv',
  'parquet',
  'json',
  'xlsx',
  'processors',
  'sql',
  's3',
  'duckdb',
  'http',
  'sftp',
  'zip',
  'arrow',
];
const MAY_IMPORT = {
  core: [],
  columns: ['core'],
  engine: ['core', 'columns'],
  schema: ['core', 'columns', 'engine'],
  ...Object.fromEntries(PLUGINS.map((plugin) => [plugin, ['core', 'columns']])),
  'yaml-config': ['core', 'columns', 'engine', 'schema'],
  testkit: ['core', 'columns', 'engine', 'files'],
  bullmq: ['core', 'engine'],
  cli: ['core', 'columns', 'engine', 'yaml-config', 'bullmq', ...PLUGINS],
};
const WITHOUT_IO = [
  'core',
  'columns',
  'schema',
  'csv',
  'parquet',
  'json',
  'xlsx',
  'arrow',
  'zip',
  'processors',
];
const IO = /^node:(fs|net|https?|child_process)/;
/** The build copies these libraries into the package that uses them, which imports only their types. */
const COPIED = ['parquet-wasm'];
const PEERS = ['@rowmill/core', 'apache-arrow'];

const root = path.resolve(process.argv[2] ?? path.join(import.meta.dirname, '..'));
const readJson = (...parts) => JSON.parse(readFileSync(path.join(root, ...parts), 'utf8'));
const librariesOf = (manifest) => ({
  ...manifest.dependencies,
  ...manifest.optionalDependencies,
  ...manifest.peerDependencies,
});
const rootDependencies = readJson('package.json').dependencies;

function* problemsOfImport(name, manifest, file, specifier) {
  if (manifest.imports?.[specifier]) return;
  if (specifier.startsWith('.')) {
    const target = path.join(path.dirname(file), specifier);
    if (!target.startsWith(path.join('packages', name, 'src'))) yield 'reaches out of its package';
    return;
  }
  if (WITHOUT_IO.includes(name) && IO.test(specifier)) yield 'does I/O, which this package must not';
  if (isBuiltin(specifier) || specifier === `${manifest.name}/package.json`) return;

  const [library] = /^(@[^/]+\/)?[^/]+/.exec(specifier);
  if (!librariesOf(manifest)[library] && !COPIED.includes(library)) yield 'is not in package.json';
  if (!library.startsWith('@rowmill/')) return;
  const other = library.slice('@rowmill/'.length);
  if (!MAY_IMPORT[name].includes(other)) yield 'is not allowed in this layer';
  else if (name === 'cli' && PLUGINS.includes(other) && specifier !== `${library}/plugin`)
    yield 'may only be used through its manifest';
}

/** Yields each cycle that a depth-first search closes, as its files. */
function* cyclesIn(imports, files = imports.keys(), trail = [], done = new Set()) {
  for (const file of files) {
    if (trail.includes(file)) yield [...trail.slice(trail.indexOf(file)), file];
    else if (!done.has(file)) {
      yield* cyclesIn(imports, imports.get(file) ?? [], [...trail, file], done);
      done.add(file);
    }
  }
}

function* problemsOfPackage(name) {
  if (!MAY_IMPORT[name]) return yield `packages/${name} has no place in the import rules`;
  const manifest = readJson('packages', name, 'package.json');
  const folder = path.join('packages', name, 'src');
  const imports = new Map();
  for (const entry of readdirSync(path.join(root, folder), { recursive: true }).filter((each) =>
    each.endsWith('.ts'),
  )) {
    const file = path.join(folder, entry);
    const source = readFileSync(path.join(root, file), 'utf8');
    imports.set(file, new Set());
    for (const { fileName } of ts.preProcessFile(source, true, true).importedFiles) {
      if (fileName.startsWith('.'))
        imports.get(file).add(path.join(path.dirname(file), fileName.replace(/\.js$/, '.ts')));
      for (const problem of problemsOfImport(name, manifest, file, fileName))
        yield `${file}: ${fileName} ${problem}`;
    }
  }
  for (const cycle of cyclesIn(imports)) yield `these files import each other: ${cycle.join(' -> ')}`;

  for (const peer of name === 'cli' ? [] : PEERS) {
    if (manifest.dependencies?.[peer]) yield `${manifest.name} must have ${peer} as a peer dependency`;
  }
  // An install from git gets only the root's dependencies.
  for (const [library, range] of Object.entries(librariesOf(manifest))) {
    const wanted = library.startsWith('@rowmill/')
      ? `./packages/${library.slice('@rowmill/'.length)}`
      : range;
    if (rootDependencies[library] !== wanted)
      yield `the root package.json must depend on ${library} as ${wanted}`;
  }
}

const problems = readdirSync(path.join(root, 'packages')).flatMap((name) => [...problemsOfPackage(name)]);
const used = readdirSync(path.join(root, 'packages')).flatMap((name) => {
  const manifest = readJson('packages', name, 'package.json');
  return [manifest.name, ...Object.keys(librariesOf(manifest))];
});
for (const library of Object.keys(rootDependencies))
  if (!used.includes(library))
    problems.push(`the root package.json depends on ${library}, which no package uses`);
for (const problem of problems) console.error(problem);
process.exitCode = problems.length > 0 ? 1 : 0;
