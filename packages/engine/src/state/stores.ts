import type { Context, StateStore, Transaction, Workspace } from '@rowmill/core';
import type { Settings, Table } from '../options.js';
import { keepsState } from '../verify.js';
import { type Head, loadState } from './format.js';
import { StateWriter } from './state-writer.js';

/** With `verify` passed, a pipeline that keeps state has a name, and a workspace unless its sink keeps it. */
export function openStore(
  { sink }: Table,
  { name = '', workspace, isReplay }: Settings,
  context: Pick<Context, 'signal' | 'enlist'>,
  isReadOnly: boolean,
): Promise<StateStore> {
  const key = { name, purpose: isReplay ? 'replay' : 'run' };
  return sink?.openState?.(key, context, isReadOnly) ?? Promise.resolve((workspace as Workspace).state(key));
}

export interface StateReport extends Pick<
  Head,
  'name' | 'savedAt' | 'isFinished' | 'rows' | 'bookmark' | 'summary'
> {
  /** Where it is kept. */
  readonly store: string;
}

export async function reportState(
  tables: readonly Table[],
  settings: Settings,
): Promise<StateReport | undefined> {
  if (!keepsState(tables, settings)) return undefined;
  const opened: Transaction[] = [];
  const enlist = async <Shared extends Transaction>(_: object, open: () => Promise<Shared>) => {
    const transaction = await open();
    opened.push(transaction);
    return transaction;
  };
  try {
    const store = await openStore(
      tables[0],
      settings,
      { signal: new AbortController().signal, enlist },
      true,
    );
    const saved = await loadState(store);
    if (!saved) return undefined;
    const { name, savedAt, isFinished, rows, bookmark, summary } = saved.head;
    return { name, store: store.name, savedAt, isFinished, rows, bookmark, summary };
  } finally {
    for (const transaction of opened) await transaction.close();
  }
}

/** A replay into an upsert needs to know which run was the last to write. */
export class LatestRun {
  readonly #store?: StateStore;

  constructor(private readonly settings: Settings) {
    const { name, workspace } = settings;
    this.#store = name === undefined ? undefined : workspace?.state({ name, purpose: 'latest' });
  }

  async read(): Promise<string | undefined> {
    return this.#store && (await loadState(this.#store))?.head.run;
  }

  async write(run: string): Promise<void> {
    if (this.#store) await new StateWriter(this.#store, { name: this.settings.name ?? '', run }).save({});
  }
}
