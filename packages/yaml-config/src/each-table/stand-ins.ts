import type { PipelineDocument } from '../config-loader.js';
import { isMapping, type Mapping } from '../mapping.js';
import { mapLeaves } from '../references/template.js';
import { expandTables, valueAt } from './expand-tables.js';
import type { ExpandedDocument } from './expanded-document.js';

/**
 * Expands `each_table` without listing anything. It gives the tables that the document names or refers to, after two
 * stand-ins, since some pipelines are refused only if they have several tables. Nothing is merged over the first.
 * @param needed The tables that other tables' components read.
 */
export function standInsFor(document: PipelineDocument, needed: readonly string[] = []): ExpandedDocument {
  const { each_table: each, tables } = document.content;
  const entries = Object.entries(isMapping(tables) ? tables : {});
  const named = new Set([...entries.map(([name]) => name), ...referredTo([each, tables]), ...needed]);
  const unused = (name: string): string => (named.has(name) ? unused(`${name}_`) : name);
  const names = [unused('TABLE'), unused('OTHER_TABLE'), ...named];
  const checkable = Object.fromEntries(
    entries.map(([name, entry]) => [name, withoutUnknownFormat(entry, each)]),
  );
  return expandTables(
    { ...document, content: { ...document.content, tables: checkable } },
    names.map((name) => ({ name })),
  );
}

/** Finds the tables that foreign keys name. */
function referredTo(descriptions: unknown): string[] {
  const names: string[] = [];
  mapLeaves(descriptions, (leaf, path) => {
    if (typeof leaf !== 'string' || leaf.includes('${')) return leaf;
    if (path.at(-1) === 'foreign_key') names.push(leaf.split('.')[0]);
    if (path.at(-1) === 'table' && path.at(-3) === 'foreign_keys') names.push(leaf);
    return leaf;
  });
  return names;
}

/** The options of a format can't be checked until the listing shows which format a folder's file has. */
function withoutUnknownFormat(entry: unknown, each: unknown): unknown {
  const format = valueAt(entry, ['source', 'format']);
  const isInFolder = /(\/|\*)$/.test(String(valueAt(each, ['source', 'path'])));
  if (!isInFolder || !isMapping(format) || format.type || valueAt(entry, ['source', 'path'])) return entry;
  const source = Object.entries((entry as { source: Mapping }).source).filter(([key]) => key !== 'format');
  return { ...(entry as Mapping), source: Object.fromEntries(source) };
}
