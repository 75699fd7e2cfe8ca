// Runs the examples in the docs. A block with a title is a file, and text after commands is in their output.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from '@jest/globals';
import { Ajv } from 'ajv';
import { load } from 'js-yaml';
import { BIN } from './support/command';
import { useScratch } from './support/scratch';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const JITI = path.join(
  path.dirname(createRequire(import.meta.url).resolve('jiti/package.json')),
  'lib/jiti-cli.mjs',
);
const PAGES = ['README.md', ...fs.readdirSync(path.join(ROOT, 'docs')).map((name) => `docs/${name}`)].filter(
  (name) => name.endsWith('.md'),
);
/** Their commands need nothing but what the page itself makes. */
const WALKED = ['README.md', 'docs/getting-started.md', 'docs/headers.md', 'docs/plugins.md'];

const scratch = useScratch();
const schema = JSON.parse(spawnSync(process.execPath, [BIN, 'schema'], { encoding: 'utf8' }).stdout);
const fitsSchema = new Ajv({ strict: false }).compile(schema);

function sh(commands) {
  const script = `rowmill() { "${process.execPath}" "${BIN}" "$@"; }\nexec 2>&1\n${commands}`;
  const env = { ...process.env, DATABASE_URL: 'postgres:///unused', JITI_FS_CACHE: 'false' };
  const { status, stdout } = spawnSync('bash', ['-ec', script], {
    cwd: scratch.folder,
    encoding: 'utf8',
    env,
  });
  if (status !== 0) throw new Error(`${commands}\n${stdout}`);
  return stdout;
}

/** The anchors that GitHub gives a page's headings. */
function anchorsOf(file) {
  const prose = fs.readFileSync(file, 'utf8').replace(/^```[^]*?^```/gm, '');
  const headings = Array.from(prose.matchAll(/^#+ (.*)/gm), ([, heading]) => heading.toLowerCase());
  return headings.map((heading) => heading.replace(/[^\w -]/g, '').replaceAll(' ', '-'));
}

test.each(PAGES)('%s', (page) => {
  const text = fs.readFileSync(path.join(ROOT, page), 'utf8');
  for (const [, target] of text.matchAll(/\]\(([^)#:]+)[#)]/g))
    expect(fs.statSync(path.join(ROOT, path.dirname(page), target))).toBeDefined();
  for (const [, target, anchor] of text.matchAll(/\]\(([^)#:]*)#([^)]+)\)/g))
    expect(anchorsOf(path.join(ROOT, path.dirname(page), target || path.basename(page)))).toContain(anchor);

  for (const name of ['orders/orders.csv', 'orders/pipeline.yaml', 'shop/shop.xlsx'])
    for (const folder of ['.', 'data'])
      fs.cpSync(path.join(ROOT, 'examples', name), scratch.at(`${folder}/${path.basename(name)}`));
  // The command's shim in node_modules may lead to packages by a relative path.
  for (const name of ['node_modules', 'packages']) fs.symlinkSync(path.join(ROOT, name), scratch.at(name));
  const blocks = [...text.matchAll(/^```(\w+)(?: title="(.*)")?\n([^]*?)^```/gm)];
  for (const [, , title, code] of blocks) if (title) scratch.write(title, code);

  let output;
  for (const [, language, title, code] of blocks) {
    if (language === 'sh' && WALKED.includes(page)) output = sh(code);
    if (language === 'text' && output) expect(output).toContain(code.trim());
    if (language === 'ts' && !title && code.startsWith('import')) {
      const printed = sh(`"${process.execPath}" "${JITI}" "${scratch.write('example.ts', code)}"`);
      if (code.includes('node:test')) expect(printed).toMatch(/ pass [1-9]/);
    }
    if (language !== 'yaml' || !code.startsWith('version')) continue;
    sh(`rowmill validate "${scratch.write('example.yaml', code)}"`);
    if (!code.includes('plugins:')) expect(fitsSchema(load(code)) || fitsSchema.errors).toBe(true);
  }
});

test.each([
  'core/src/index',
  'core/src/advanced',
  'columns/src/index',
  'columns/src/text',
  'testkit/src/index',
])('the plugin reference names every export of %s', (entry) => {
  const read = (name) => fs.readFileSync(path.join(ROOT, name), 'utf8');
  const page = read('docs/plugin-api.md');
  const lists = [...read(`packages/${entry}.ts`).matchAll(/^export (?:type )?{([^}]*)}/gm)];
  const names = lists.flatMap(([, list]) => list.match(/\w+(?=\s*(,|$))/g));
  expect(names.length).toBeGreaterThan(0);
  expect(names.filter((name) => !page.includes(`\`${name}\``))).toEqual([]);
});
