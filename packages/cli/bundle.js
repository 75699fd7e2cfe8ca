// Bundles the command, because Node takes longer to load its 400 modules one by one than a small job takes to run.
import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { build } from 'esbuild';

/** The command imports these packages where they are installed. */
const UNBUNDLED_PACKAGES = ['@rowmill/bullmq', '@rowmill/s3'];

/** These libraries have a native addon or a script of their own, or are CommonJS that few runs need. */
const UNBUNDLED_LIBRARIES =
  /^(@duckdb\/node-bindings|@exodus\/bytes|jiti|knex|picomatch|piscina|ssh2|yauzl)(\/|$)/;

const require = createRequire(import.meta.url);
const folder = import.meta.dirname;
const outdir = path.join(folder, 'dist/bundle');

const { dependencies, peerDependencies } = require('./package.json');
const bundled = Object.keys({ ...dependencies, ...peerDependencies })
  .filter((name) => name.startsWith('@rowmill/') && !UNBUNDLED_PACKAGES.includes(name))
  .map((name) => ({ name, dist: path.dirname(require.resolve(name)) }));

const ownerOf = (file) => bundled.find(({ dist }) => file.startsWith(dist + path.sep))?.name;
const requireIn = (owner) => `createRequire(import.meta.resolve('${owner}/package.json'))`;

/** A package that needs a library synchronously, such as parquet-wasm or re2js, calls `createRequire` itself. */
const sourceOf = (file) =>
  readFileSync(file, 'utf8').replaceAll('createRequire(import.meta.url)', (call) =>
    ownerOf(file) ? requireIn(ownerOf(file)) : call,
  );

/**
 * Makes a bundled package load its unbundled libraries from where that package is installed. The command then
 * needn't depend on them, and gets the right release however the package manager lays out node_modules.
 */
const librariesOfTheirOwners = {
  name: 'libraries',
  setup(bundler) {
    // A package's `imports` have variants for an application's bundle, which has no installed files to rely on.
    bundler.onResolve({ filter: /^#/ }, ({ path: name, importer, kind }) => {
      if (!ownerOf(importer)) return undefined;
      const manifest = require.resolve(`${ownerOf(importer)}/package.json`);
      const resolveDir = path.dirname(manifest);
      return bundler.resolve(require(manifest).imports[name].default, { importer, kind, resolveDir });
    });
    bundler.onResolve({ filter: UNBUNDLED_LIBRARIES }, ({ path: library, importer }) => ({
      path: `${library} of ${ownerOf(importer)}`,
      namespace: 'library',
      pluginData: { library, importer },
    }));
    bundler.onLoad({ filter: /./, namespace: 'library' }, ({ pluginData: { library, importer } }) => {
      const names = Object.getOwnPropertyNames(createRequire(importer)(library)).filter(
        (name) => !['default', 'arguments', 'caller', '__esModule'].includes(name),
      );
      return {
        contents: `import { createRequire } from 'node:module';
          const library = ${requireIn(ownerOf(importer))}('${library}');
          export default library;
          export const { ${names.join()} } = library;`,
      };
    });
    bundler.onLoad(
      { filter: /\.js$/, namespace: 'file' },
      ({ path: file }) => ownerOf(file) && { contents: sourceOf(file) },
    );
  },
};

// A package names its tasks as `./x.worker.js`, which stays true when every file lands in one folder.
const workers = bundled
  .flatMap(({ dist }) => readdirSync(dist).map((file) => path.join(dist, file)))
  .filter((file) => file.endsWith('.worker.js'));

const options = {
  absWorkingDir: folder,
  entryPoints: [path.join(folder, 'dist/main.js')],
  entryNames: '[name]',
  outdir,
  external: UNBUNDLED_PACKAGES,
  plugins: [librariesOfTheirOwners],
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  // With the default order, a library that has both builds would be bundled as CommonJS, whole.
  mainFields: ['module', 'main'],
  minifySyntax: true,
  minifyWhitespace: true,
  metafile: true,
  logLevel: 'warning',
};

/**
 * esbuild makes a chunk for each set of entries that share some code, and Node takes half a millisecond to load each. If
 * every lazy module of the main thread imports what the command starts with, that code is a few chunks, not forty.
 */
function startingCodeInFewChunks({ inputs }) {
  const inputOf = (file) => path.relative(folder, file).replaceAll(path.sep, '/');
  const reached = (files, isFollowed) => {
    const found = new Set(files.map(inputOf));
    for (const input of found)
      for (const each of inputs[input]?.imports.filter(isFollowed) ?? []) found.add(each.path);
    return found;
  };
  const start = path.join(folder, 'dist/command-line.js');
  const isLazy = ({ kind }) => kind === 'dynamic-import';
  const starting = reached([start], (each) => !isLazy(each));
  const lazy = Object.values(inputs).flatMap(({ imports }) =>
    imports.filter(isLazy).map((each) => each.path),
  );
  return {
    name: 'starting-code',
    setup(bundler) {
      bundler.onResolve({ filter: /^starting-code$/ }, () => ({ path: start, sideEffects: true }));
      bundler.onLoad({ filter: /\.js$/, namespace: 'file' }, ({ path: file }) =>
        lazy.includes(inputOf(file)) && !starting.has(inputOf(file)) && !file.includes('node_modules')
          ? { contents: `import 'starting-code';${sourceOf(file)}` }
          : undefined,
      );
    },
  };
}

rmSync(outdir, { recursive: true, force: true });
const draft = await build({ ...options, write: false });
const { metafile } = await build({
  ...options,
  plugins: [startingCodeInFewChunks(draft.metafile), ...options.plugins],
});

// Threads get a build of their own, or they would load all that the command uses of each package that they share with it.
await build({ ...options, entryPoints: workers, chunkNames: 'thread-[hash]' });

const THREAD_ENTRY = 'thread-entry.cjs';
copyFileSync(
  path.join(path.dirname(require.resolve('@rowmill/engine')), THREAD_ENTRY),
  path.join(outdir, THREAD_ENTRY),
);

const libraries = new Set(
  Object.keys(metafile.inputs).map((input) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0]),
);
const notices = [...libraries].filter(Boolean).flatMap((library) =>
  readdirSync(path.join(folder, library))
    .filter((file) => /^(licen[cs]e|notice)/i.test(file))
    .map(
      (file) =>
        `${library.replace(/^.*node_modules\//, '')}\n\n${readFileSync(path.join(folder, library, file), 'utf8')}`,
    ),
);
writeFileSync(path.join(outdir, 'THIRD-PARTY-NOTICES.txt'), notices.join(`\n${'-'.repeat(80)}\n`));
