import { textsOf } from '@rowmill/columns';
import { quoted } from '@rowmill/core';
import type { Change, OtherCapacity, TableColumn } from '../contract/catalog.js';
import type { RowSet } from '../contract/loading.js';
import { DatabaseError } from '../failures.js';
import type { Session } from '../session.js';

/** Holds one batch's values against what the server makes of them, in the columns whose types Rowmill has no rules for. */
export class ServerChecks {
  readonly #columns: {
    index: number;
    column: TableColumn;
    verify: NonNullable<OtherCapacity['verify']>;
    /** A load that is tried again in halves asks about no text twice. */
    verdicts: Map<string, Change | undefined>;
  }[];

  constructor(
    private readonly session: Session,
    columns: readonly TableColumn[],
  ) {
    this.#columns = columns.flatMap((column, index) => {
      const verify = column.capacity.kind === 'other' && column.capacity.verify;
      return verify ? [{ index, column, verify, verdicts: new Map() }] : [];
    });
  }

  /** Fails as a load does whose row is refused, if the server would change or can't read some value. */
  async verify(sets: readonly RowSet[]): Promise<void> {
    for (const { index, column, verify, verdicts } of this.#columns) {
      const texts = new Set(sets.flatMap(({ columns, rows }) => textsOf(columns[index].data, rows)));
      const present = [...texts].filter((text) => text !== null);
      const unseen = present.filter((text) => !verdicts.has(text));
      if (unseen.length > 0) {
        const changes = await verify(this.session, unseen).catch((error: unknown) => {
          throw error instanceof DatabaseError ? error.with(() => ({ column: column.name })) : error;
        });
        for (const text of unseen) verdicts.set(text, undefined);
        for (const change of changes) verdicts.set(change.text, change);
      }
      const changed = present.find((text) => verdicts.get(text));
      if (changed !== undefined) throw refusal(column, verdicts.get(changed) as Change);
    }
  }
}

function refusal({ name, type }: TableColumn, { text, part, made }: Change): DatabaseError {
  const what = part === text ? 'it' : quoted(part);
  const message = `${quoted(text)} doesn't fit the column's type, ${type}, exactly: the database would store ${what} as ${quoted(made)}`;
  return new DatabaseError({ reason: 'badValue', column: name, message });
}
