import type { Relations, Spool, Workspace } from '@rowmill/core';
import type { Settings } from '../options.js';
import type { TableRun } from '../table-run.js';
import { HeldTable } from './held-table.js';

/** Reads every table before it writes any, so that their relations can be settled and all DDL comes first. */
export class HeldTables {
  readonly #tables: HeldTable[];
  #spool?: Promise<Spool>;

  constructor(
    runs: readonly TableRun[],
    private readonly settings: Settings,
    private readonly relations?: Relations,
  ) {
    const rank = ({ name }: HeldTable) => relations?.order.indexOf(name) ?? 0;
    const stage = settings.cascade ? 'cascade' : 'relations';
    this.#tables = runs.map((run) => new HeldTable(run, relations, stage)).sort((a, b) => rank(a) - rank(b));
  }

  async carry(): Promise<void> {
    const tables = this.#tables;
    const inTurn = async (
      some: readonly HeldTable[],
      step: (table: HeldTable) => Promise<unknown> | void,
    ) => {
      for (const table of some) await table.run.ledger.answerFor(async () => step(table));
    };
    const spool = await (this.#spool = (this.settings.workspace as Workspace).spool());
    await inTurn(tables, (table) => table.gather(spool));
    const byName = new Map(tables.map((table) => [table.name, table]));
    this.relations?.resolve((name, row) => byName.get(name)?.placeOf(row));

    await inTurn(tables, ({ schema, run }) => schema && run.output.open(schema));
    await inTurn(tables.toReversed(), ({ run }) => run.output.clear());
    await inTurn(tables, (table) => table.release());
    await inTurn(tables, ({ run }) => run.ledger.close());
  }

  async close(): Promise<void> {
    await (await this.#spool?.catch(() => undefined))?.close();
  }
}
