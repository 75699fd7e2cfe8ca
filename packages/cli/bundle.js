// Bundles the command, because Node takes longer to load its 400 modules one by one than a small job takes
// to run. Libraries with a wasm file, a native addon or a worker script of their own stay outside, as
// do those in CommonJS that few runs need.
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { build } from 'esbuild';

const EXTERNAL = [
  '@exodus/bytes',
  '@rowmill/bullmq',
  '@rowmill/s3',
  'jiti',
  'knex',
  'parquet-wasm',
  'picomatch',
  'piscina',
  'yauzl',
];

const require = createRequire(import.meta.url);
const folder = import.meta.dirname;
const outdir = path.join(folder, 'dist/bundle');

// A package names its tasks as `./x.worker.js`, which stays true when every file lands in one folder.
const workers = Object.keys(require('./package.json').dependencies)
  .filter((name) => name.startsWith('@rowmill/'))
  .map((name) => path.dirname(require.resolve(name)))
  .flatMap((dist) => readdirSync(dist).map((file) => path.join(dist, file)))
  .filter((file) => file.endsWith('.worker.js'));

rmSync(outdir, { recursive: true, force: true });
const { metafile } = await build({
  absWorkingDir: folder,
  entryPoints: [path.join(folder, 'dist/main.js'), ...workers],
  entryNames: '[name]',
  outdir,
  external: EXTERNAL,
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
});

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
