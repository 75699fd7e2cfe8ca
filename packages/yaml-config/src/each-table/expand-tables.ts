import type { Finding } from '@rowmill/core';
import type { KeyPath, ListedTable } from '@rowmill/core/advanced';
import { fileNamesOf } from '@rowmill/engine';
import type { PipelineDocument } from '../config-loader.js';
import { isMapping, type Mapping } from '../mapping.js';
import { TableText } from '../references/table-text.js';
import { mapLeaves } from '../references/template.js';
import type { ExpandedDocument } from './expanded-document.js';
import { mergedOver } from './merge.js';

export const TABLE = '${table}';

/** Matches the options that choose a place, where a table's name must be no more than one file's name. */
const PLACE = /(^|_)(path|url|folder|dir|directory|file|module|validators)$/;

/** Whether an entry under `tables` says itself what it reads, so that it needn't be among the listed tables. */
export function readsItsOwn(entry: unknown): boolean {
  return ['path', 'query', 'table_name'].some((key) => valueAt(entry, ['source', key]) !== undefined);
}

export function valueAt(value: unknown, path: KeyPath): unknown {
  return path.reduce<unknown>(
    (part, key) =>
      typeof part === 'object' && part !== null && Object.hasOwn(part, key)
        ? (part as Mapping)[key]
        : undefined,
    value,
  );
}

/** Rewrites a document with `each_table` as one that has these tables, and those that it names, under `tables`. */
export function expandTables(
  document: PipelineDocument,
  listed: readonly ListedTable[],
  findings: readonly Finding[] = [],
): ExpandedDocument {
  const { each_table: each, tables: given, ...others } = document.content;
  const common = Object.fromEntries(
    Object.entries(each as Mapping).filter(([key]) => key !== 'include' && key !== 'exclude'),
  );
  const entries = new Map(Object.entries(isMapping(given) ? given : {}));
  const options = new Map(listed.map((table) => [table.name, table.options]));
  const names = [...new Set([...options.keys(), ...entries.keys()])];
  const fileNames = fileNamesOf(names);

  const describe = (name: string, fileName: string) => {
    const entry = entries.has(name) ? entries.get(name) : {};
    if (!isMapping(entry)) return entry;
    const chosen = readsItsOwn(entry) ? undefined : options.get(name);
    const asListed = mapLeaves(chosen ?? {}, (leaf, path) => {
      if (typeof leaf !== 'string' || document.isLiteral) return leaf;
      const written = valueAt(common.source, path);
      return new TableText(typeof written === 'string' ? written : '', name, leaf);
    });
    return mapLeaves(mergedOver(mergedOver(common, { source: asListed }), entry), (leaf, path) => {
      if (typeof leaf !== 'string' || !leaf.includes(TABLE)) return leaf;
      const table = path.some((key) => PLACE.test(String(key))) ? fileName : name;
      if (!document.isLiteral) return new TableText(leaf, table);
      return path[0] === 'source' && chosen ? leaf : leaf.replaceAll(TABLE, () => table);
    });
  };

  const placeOf = (path: KeyPath): KeyPath => {
    const [top, name, ...rest] = path;
    if (top !== 'tables' || name === undefined) return path;
    const entry = entries.get(name as string);
    // A missing key is blamed on whichever of the two has more of the way to it.
    for (let depth = rest.length; depth >= 0; depth--) {
      if (valueAt(entry, rest.slice(0, depth)) !== undefined) return path;
      if (valueAt(common, rest.slice(0, depth)) !== undefined) break;
    }
    return ['each_table', ...rest];
  };
  const tables = Object.fromEntries(names.map((name, at) => [name, describe(name, fileNames[at])]));
  return {
    ...document,
    content: { ...others, tables },
    locate: (path) => document.locate?.(placeOf(path)),
    expansion: { names, findings, placeOf },
  };
}
