import type { Table } from 'apache-arrow';
import {
  type BuildContext,
  codeOf,
  type Component,
  quoted,
  type Registry,
  RowmillError,
} from '@rowmill/core';
import { parseOptions } from '@rowmill/core/advanced';
import type * as Engine from '@rowmill/engine';
import type { TableRules } from './table-rules.js';

// The engine is an optional peer, which only `load` imports. The compiler keeps the directives below in the
// declarations, so that a program without the engine still compiles.
/* eslint-disable @typescript-eslint/ban-ts-comment */
/** @ts-ignore */
type Settings = import('@rowmill/engine').Settings;
/** @ts-ignore */
type RunOptions = import('@rowmill/engine').RunOptions;
/** @ts-ignore */
type RunResult = import('@rowmill/engine').RunResult;
/* eslint-enable @typescript-eslint/ban-ts-comment */

/**
 * The file that a `DataManager` loads a table from: a path, or an object with a path and options for the file's reader,
 * such as `{ path: 'shop.xlsx', sheet: 'Orders' }`.
 */
export type DataFile = string | { readonly path: string; readonly [option: string]: unknown };

/**
 * Loads a set of declared tables from files into memory, checks their rules and foreign keys, and keeps the set under a
 * name. Use it when a program wants checked Arrow tables rather than output files. It needs `@rowmill/engine` to be
 * installed.
 *
 * @example
 * const data = new DataManager(new Registry([files, csv]), { orders: defineTable({ id: 'integer' }) });
 * const result = await data.load('march', { orders: 'march/orders.csv' });
 * if (result.isSuccess) console.log(data.get('march')?.orders.numRows);
 */
export class DataManager<Name extends string> {
  readonly #sets = new Map<string, Record<Name, Table>>();

  /**
   * @param registry Must hold the `@rowmill/files` plugin, and a plugin for each file's format.
   * @param declared The rules of each table, by the table's name.
   * @param settings The settings of a `Pipeline`, and the `folder` that relative paths start in.
   */
  constructor(
    private readonly registry: Registry,
    private readonly declared: Readonly<Record<Name, TableRules<unknown>>>,
    private readonly settings: Settings & { readonly folder?: string } = {},
  ) {}

  /** The names of the sets that are loaded. */
  get names(): string[] {
    return [...this.#sets.keys()];
  }

  /** Returns the tables of the set with this name, or undefined if no such set is loaded. */
  get(name: string): Readonly<Record<Name, Table>> | undefined {
    return this.#sets.get(name);
  }

  /** Forgets the set with this name, and returns whether there was one. */
  delete(name: string): boolean {
    return this.#sets.delete(name);
  }

  /**
   * Reads one file for each declared table, and keeps the tables as the set called `name`. If the run fails, nothing is
   * kept, and an earlier set with that name stays.
   */
  async load(
    name: string,
    files: Readonly<Record<Name, DataFile>>,
    options?: RunOptions,
  ): Promise<RunResult> {
    const { MemorySink, Pipeline } = await loadEngine();
    const tables = new Map<Name, Engine.TableOptions & { sink: Engine.MemorySink }>();
    for (const table of Object.keys(this.declared) as Name[]) {
      const file: DataFile | undefined = files[table];
      if (file === undefined)
        throw new RowmillError('CONFIG_INVALID', `the table ${quoted(table)} needs a file`, { table });
      const { path, ...readerOptions } = typeof file === 'string' ? { path: file } : file;
      const { format, extension } = this.registry.formatOf(path) ?? {};
      const reader = () =>
        this.#create(format?.reader, `a reader for ${quoted(path)}`, readerOptions, { extension });
      const source = await this.#create(
        this.registry.all('sources').get('file'),
        '@rowmill/files',
        { path },
        { reader },
      );
      tables.set(table, { source, rules: this.declared[table], sink: new MemorySink() });
    }
    const workspace = await this.#create(this.registry.all('workspaces').get('local'), '@rowmill/files', {});
    const result = await new Pipeline({ workspace, ...this.settings, tables }).run(options);
    if (result.isSuccess)
      this.#sets.set(
        name,
        Object.fromEntries([...tables].map(([table, { sink }]) => [table, sink.table])) as Record<
          Name,
          Table
        >,
      );
    return result;
  }

  async #create<Product>(
    component: Component<Product> | undefined,
    what: string,
    options: object,
    own: Partial<BuildContext> = {},
  ): Promise<Product> {
    if (!component) throw new RowmillError('CONFIG_INVALID', `the registry lacks ${what}`);
    const unavailable = (): never => {
      throw new RowmillError('CONFIG_INVALID', `${what} can only be used from a pipeline file`);
    };
    const { folder = process.cwd() } = this.settings;
    const context = {
      folder,
      load: unavailable,
      environment: unavailable,
      shared: unavailable,
      readers: () => Promise.resolve(new Map()),
      archives: () => Promise.resolve([]),
      reader: unavailable,
      writer: unavailable,
    };
    const checked = component.options ? parseOptions(component.options, options) : {};
    return component.create(checked, { ...context, storage: () => Promise.resolve(undefined), ...own });
  }
}

async function loadEngine(): Promise<Pick<typeof Engine, 'MemorySink' | 'Pipeline'>> {
  try {
    return await import('@rowmill/engine');
  } catch (cause) {
    if (codeOf(cause) !== 'ERR_MODULE_NOT_FOUND') throw cause;
    const message = 'DataManager needs @rowmill/engine. Run: npm install @rowmill/engine';
    throw new RowmillError('CONFIG_INVALID', message, { cause });
  }
}
