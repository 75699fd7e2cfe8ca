// Writes docs/components.md from the manifests. With --check, it fails if that page is stale.
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { format, resolveConfig } from 'prettier';
import { schemaOfOptions } from '@rowmill/yaml-config';

const PAGE = path.join(import.meta.dirname, '../docs/components.md');
const PACKAGES = [
  'files',
  's3',
  'http',
  'sftp',
  'zip',
  'sql',
  'csv',
  'parquet',
  'json',
  'xlsx',
  'arrow',
  'processors',
  'duckdb',
];
const KINDS = {
  sources: 'Source',
  sinks: 'Sink',
  processors: 'Processor',
  storages: 'Storage',
  deadLetters: 'Dead letter',
};
const NOUNS = { string: 'text', integer: 'whole number', boolean: 'true or false', object: 'mapping' };

const code = (value) => `\`${JSON.stringify(value).replaceAll('|', '\\|')}\``;

function typeOf(schema) {
  if ('const' in schema) return code(schema.const);
  if (schema.enum) return schema.enum.map(code).join(', ');
  if (schema.anyOf) return [...new Set(schema.anyOf.map(typeOf).filter(Boolean))].join(' or ');
  return schema.type === 'array'
    ? `list of ${typeOf(schema.items)}`
    : (NOUNS[schema.type] ?? schema.type ?? '');
}

function rowsOf({ properties = {}, required = [] }, prefix = '') {
  return Object.entries(properties).flatMap(([key, option]) => {
    const fallback = required.includes(key) ? 'required' : 'default' in option ? code(option.default) : '';
    return [
      `| \`${prefix}${key}\` | ${typeOf(option)} | ${fallback} | ${option.description ?? ''} |`,
      ...rowsOf(option, `${key}.`),
    ];
  });
}

function section(title, component) {
  if (!component) return [];
  const rows = rowsOf(schemaOfOptions(component.options));
  if (component.usesFiles)
    rows.push(
      '| `format`, `storage` | text or mapping | | A format and a storage from this page, if the path does not imply them |',
    );
  return [
    `### ${title}`,
    rows.length > 0
      ? ['| Key | Takes | Default | Meaning |', '| - | - | - | - |', ...rows].join('\n')
      : 'It has no options.',
  ];
}

const parts = [
  '# Components',
  "Every built-in `type` and format, with its keys. `npm run reference` writes this page from the options' schemas.",
];
for (const name of PACKAGES) {
  const { default: manifest } = await import(`@rowmill/${name}`);
  parts.push(`## ${manifest.name}`);
  for (const [kind, noun] of Object.entries(KINDS))
    for (const [type, component] of Object.entries(manifest[kind] ?? {}))
      parts.push(...section(`${noun} \`${type}\``, component));
  for (const [type, { extensions, otherExtensions = [], reader, writer }] of Object.entries(
    manifest.formats ?? {},
  ))
    parts.push(
      ...section(`Reading \`${type}\` (${[...extensions, ...otherExtensions].join(' ')})`, reader),
      ...section(`Writing \`${type}\``, writer),
    );
}

const text = await format(parts.join('\n\n'), { ...(await resolveConfig(PAGE)), filepath: PAGE });
if (!process.argv.includes('--check')) writeFileSync(PAGE, text);
else if (text !== readFileSync(PAGE, 'utf8'))
  throw new Error('docs/components.md is stale. Run: npm run reference');
