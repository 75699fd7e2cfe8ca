import { quoted, type Registry } from '@rowmill/core';
import { componentNames, incompatibility } from '@rowmill/core/advanced';
import { choices } from './check-options.js';

/**
 * The component types, formats and extensions that each of Rowmill's packages offers, for naming one that is not
 * installed.
 */
export const FIRST_PARTY: Readonly<Record<string, readonly string[]>> = {
  '@rowmill/files': ['file', 'local'],
  '@rowmill/csv': ['csv', 'tsv', 'tab', 'psv', 'txt', 'dat'],
  '@rowmill/parquet': ['parquet'],
  '@rowmill/json': ['json', 'jsonl', 'ndjson'],
  '@rowmill/xlsx': ['xlsx', 'xlsm', 'xls', 'xlsb', 'ods'],
  '@rowmill/arrow': ['arrow', 'arrows', 'feather'],
  '@rowmill/zip': ['zip'],
  '@rowmill/s3': ['s3'],
  '@rowmill/http': ['http', 'https', 'rest'],
  '@rowmill/sftp': ['sftp'],
  '@rowmill/duckdb': ['compute', 'where', 'assert', 'duckdb'],
  '@rowmill/sql': ['sql'],
  '@rowmill/processors': [
    'select_columns',
    'rename_columns',
    'filter_rows',
    'drop_columns',
    'drop_nulls',
    'cast',
    'dedupe',
    'map_rows',
    'add_columns',
    'lookup',
    'table',
    'module',
  ],
};

/**
 * Returns advice that names the package with a component that the registry lacks, or undefined if none is known to have
 * it.
 */
export function whereToGet(name: unknown, { plugins }: Registry): string | undefined {
  for (const { manifest, status } of plugins) {
    if (
      status === 'incompatible' &&
      Object.values(componentNames(manifest))
        .flat()
        .includes(name as string)
    )
      return `It is in ${manifest.name}, which is incompatible: ${incompatibility(manifest)}.`;
  }
  const [home] = Object.entries(FIRST_PARTY).find(([, names]) => names.includes(name as string)) ?? [];
  if (!home || plugins.some(({ manifest }) => manifest.name === home)) return undefined;
  return `It is in ${home}. Run: npm install ${home}, and if you make the registry yourself, add it there.`;
}

/**
 * Returns the end of a message about a missing module: the command that installs it if it is Rowmill's, and otherwise
 * nothing.
 */
export function adviceOnPackage(specifier: string): string {
  const name = /^@rowmill\/[\w-]+/.exec(specifier)?.[0];
  return name ? `. Run: npm install ${name}` : '';
}

/** Returns a message if a user's module failed because it imports a Rowmill package that is not installed. */
export function adviceOnImport(reference: string, error: unknown): string | undefined {
  const name = /^Cannot find (?:module|package) '(@rowmill\/[\w-]+)/.exec((error as Error)?.message)?.[1];
  return name && `${quoted(reference)} imports ${name}, which is not installed${adviceOnPackage(name)}`;
}

/** Returns the advice that ends a message about an unknown type: the package that has it, or else the known types. */
export function adviceOnType(name: unknown, known: readonly string[], registry: Registry): string {
  const unused = registry.plugins
    .filter(({ status }) => status === 'incompatible')
    .map(({ manifest }) => manifest.name);
  return (
    whereToGet(name, registry) ??
    choices(name, known) + (unused.length > 0 ? ` (incompatible, and not used: ${unused.join(' ')})` : '')
  );
}
