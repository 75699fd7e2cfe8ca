import { isFailure, RowmillError, type Source } from '@rowmill/core';
import type { KeyPath } from '@rowmill/core/advanced';
import { type ChosenTables, chooseTables, type TableChoice, TablePattern } from '@rowmill/engine';
import { checkOptions, type Complain } from '../check/check-options.js';
import { choiceKeys, type PlannedTable } from '../check/check-pipeline.js';
import type { Planned } from '../check/component-checker.js';
import type { PipelineDocument } from '../config-loader.js';
import { isMapping, type Mapping } from '../mapping.js';
import { References } from '../references/references.js';
import { mapLeaves } from '../references/template.js';
import { expandTables, readsItsOwn, TABLE, valueAt } from './expand-tables.js';
import type { ExpandedDocument } from './expanded-document.js';

type Options = Omit<TableChoice, 'include' | 'exclude'>;

const AT = ['each_table'];

/** A document's `each_table`. It is checked with stand-ins for the tables, and expanded once its source has listed them. */
export class EachTable {
  readonly #each: Mapping;
  readonly #entries: ReadonlyMap<string, unknown>;
  readonly #include: readonly TablePattern[];
  readonly #exclude: readonly TablePattern[];

  /** It reports the problems of the keys that no table has. `each_table` must be a mapping. */
  constructor(
    private readonly document: PipelineDocument,
    params: Readonly<Record<string, string>> | undefined,
    environment: Readonly<Record<string, string | undefined>> | undefined,
    private readonly complain: Complain,
  ) {
    const { each_table: each, tables = {} } = document.content;
    this.#each = each as Mapping;
    this.#entries = new Map(Object.entries(isMapping(tables) ? tables : {}));
    if (!isMapping(tables)) complain(['tables'], 'must be a mapping');
    if (valueAt(document.content, ['params', 'table']) !== undefined)
      complain(['params', 'table'], "is the table's name under each_table. Give the param another name.");

    const references = new References(document, params, environment);
    const choice = checkOptions(choiceKeys, references.content.each_table as Mapping, AT, [], complain);
    for (const key of Object.keys(choiceKeys.shape))
      references.checkValues(complain, () => true, [...AT, key]);
    this.#include = (choice?.include ?? ['*']).map((text) => new TablePattern(text));
    this.#exclude = (choice?.exclude ?? []).map((text) => new TablePattern(text));
    for (const [name, entry] of this.#entries)
      if (!readsItsOwn(entry) && this.#exclude.some((pattern) => pattern.matches(name)))
        complain(['tables', name], 'is also excluded by each_table. Remove it here, or narrow exclude.');
  }

  /**
   * Reports a source that can't give each table, and a sink that would take them all in one place.
   * @param source The stand-in's source, if it could be built.
   */
  checkStandIn({ name = '', source: planned, sink }: PlannedTable, source?: Source): void {
    const named = Object.keys(defaultsOf(planned, name));
    const mentions = mentionsIn(this.#each.source);
    const at = (key: string) => [...AT, 'source', key];
    if (mentions.length > 0 && this.#include.some((pattern) => pattern.name === undefined)) {
      for (const path of mentions.filter(([key]) => !named.includes(key as string)))
        this.complain(
          [...AT, 'source', ...path],
          `can only have ${TABLE} if include names each table in full. To list the tables, give the folder or a glob.`,
        );
    }
    if (!this.#isSpelledOut) {
      const fixed = named.find((key) => (planned.options as Mapping)[key] !== name);
      if (fixed !== undefined)
        this.complain(
          at(fixed),
          'is set by each_table, which reads each table whole. Choose tables with include.',
        );
      else if (source?.read !== undefined && !source.tables)
        this.complain(
          at('type'),
          `can't list its tables. Name them in include, and put ${TABLE} in its options.`,
        );
    }

    if (!sink?.options || mentionsIn(this.#each.sink).length > 0 || sink.writer?.component.forTables) return;
    const { options } = sink as Planned<unknown> & { options?: Mapping };
    const defaults = Object.entries(defaultsOf(sink, name));
    const key = sink.component.usesFiles
      ? 'path'
      : defaults.find(([each, value]) => options?.[each] !== value)?.[0];
    if (key !== undefined)
      this.complain(
        [...AT, 'sink', key],
        `must have ${TABLE} in it, so that each table has a place of its own`,
      );
  }

  /** Takes the tables that the source lists. A table that is named under `tables` is taken even if no pattern matches it. */
  async choose(source: Source, options: Options, redact: (text: string) => string): Promise<ChosenTables> {
    return this.#choose(source, options).catch((error: unknown) => {
      if (!isFailure(error)) throw error;
      throw new RowmillError(error.code, redact(error.message), { file: error.file && redact(error.file) });
    });
  }

  #choose(source: Source, options: Options): Promise<ChosenTables> {
    const exclude = this.#exclude.map(({ text }) => text);
    const include = this.#include.map(({ text }) => text);
    if (this.#isSpelledOut) {
      const tables = [...new Set(this.#include.map(({ name }) => name as string))].map((name) => ({ name }));
      return chooseTables(
        { ...source, tables: () => Promise.resolve({ tables }) },
        { ...options, include, exclude },
      );
    }
    const named = [...this.#entries].filter(
      ([, entry]) => !readsItsOwn(entry) && !this.#hasOtherSource(entry),
    );
    const all = [...include, ...named.map(([name]) => TablePattern.of(name).text)];
    return chooseTables(source, { ...options, include: all, exclude });
  }

  expanded({ tables, findings }: ChosenTables): ExpandedDocument {
    return expandTables(this.document, tables, findings);
  }

  /** Whether the source takes each name from `include`, and so is not asked for its tables. */
  get #isSpelledOut(): boolean {
    return mentionsIn(this.#each.source).length > 0 && this.#include.every(({ name }) => name !== undefined);
  }

  #hasOtherSource(entry: unknown): boolean {
    const type = valueAt(entry, ['source', 'type']);
    return type !== undefined && type !== valueAt(this.#each, ['source', 'type']);
  }
}

function defaultsOf({ component }: Planned<unknown>, name: string): Mapping {
  return component.forTables?.([{ name, options: {} }])[0] ?? {};
}

/** Finds the texts that have `${table}` in them. */
function mentionsIn(description: unknown): KeyPath[] {
  const found: KeyPath[] = [];
  mapLeaves(description, (leaf, path) => {
    if (typeof leaf === 'string' && leaf.replaceAll('$${', '').includes(TABLE)) found.push(path);
    return leaf;
  });
  return found;
}
