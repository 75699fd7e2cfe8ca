import * as z from 'zod';
import type { Batch, ReadContext, Source } from '@rowmill/core';
import { checkOptions } from '@rowmill/core/advanced';

export const tableSourceOptions = z.strictObject({
  name: z.string().min(1).describe('Another table of the pipeline'),
});

/**
 * A source of the rows that another table of the run wrote, or kept if it has no sink. Each row keeps its file and
 * line. Use it to fill a second sink from one read.
 *
 * @example
 * new Pipeline({ tables: { orders, archive: { source: new TableSource('orders'), sink } }, workspace });
 */
export class TableSource implements Source {
  readonly passesRows = true;
  readonly resumes =
    "it has only the rows that another table writes in the same run. Give it that table's source.";
  readonly splitter = this.resumes;

  constructor(private readonly table: string) {
    checkOptions(tableSourceOptions, { name: table });
  }

  needs(): string[] {
    return [this.table];
  }

  canReadAgain(): Promise<boolean> {
    return Promise.resolve(true);
  }

  async *read({ rowsOf }: ReadContext): AsyncGenerator<Batch> {
    yield* rowsOf?.(this.table) ?? [];
  }
}
