import type { Data } from 'apache-arrow';
import { chunksOf, fieldsOf, piecesOf, tableOf } from '@rowmill/columns';
import { joinedChunk } from '@rowmill/columns/internal';
import type { Batch, DeadLetter, Processor } from '@rowmill/core';
import type { Mending } from '@rowmill/core/advanced';
import type { RunScope } from '../execute/scope.js';
import { ofFiles } from '../execute/sink-columns.js';
import { lineageOf } from '../plan/lineage.js';
import type { TablePlan } from '../plan/plan.js';
import { type Rejected, rejectReplaced } from '../replay/stale-rows.js';
import { type LatestRun, readLatestRun } from '../state/latest-run.js';

/** Holds mended rows to the dead letters that they came from, for a sink whose ordinary runs replace rows. */
export class FirstEntries {
  readonly steps: readonly Processor[];
  /** By ref. `stored` is the file as the dead letter names it, which may be a pseudonym. */
  #entries?: Map<string, Rejected & { readonly stored?: string }>;
  /** Whether the sink's partitions are by file, so that a mended row must count as its original file's. */
  readonly #isByFile: boolean;

  /** @param refOf Gives the ref of a row of a mended file. */
  constructor(
    private readonly table: TablePlan,
    private readonly scope: RunScope,
    private readonly mending: Mending,
    refOf: (batch: Batch, row: number) => string | undefined,
  ) {
    this.#isByFile = (table.output?.sink.partitionBy ?? []).some((name) => {
      const lineage = lineageOf(table, name);
      return lineage !== undefined && 'from' in lineage && lineage.from === 'file';
    });
    const entryOf = (batch: Batch, row: number) => this.#entries?.get(refOf(batch, row) ?? '');
    const { workspace } = scope.plan.settings;
    let runs: Promise<LatestRun> | undefined;
    const latest = async () =>
      workspace && table.latestRun !== undefined && !scope.options.restart
        ? (runs ??= readLatestRun(workspace, table.latestRun, table.destination))
        : undefined;
    this.steps = [
      ...(this.#isByFile ? [this.#naming(entryOf)] : []),
      rejectReplaced(table, entryOf, latest, 'run with --restart'),
    ];
  }

  /** It must be called before the steps get a row. */
  async read(): Promise<void> {
    if (this.#entries) return;
    const { reveal } = this.scope.plan.settings.redactor ?? {};
    this.#entries = new Map();
    for await (const { ref, run, file, line, row } of this.mending.letters())
      if (ref !== undefined)
        this.#entries.set(ref, { run, ref, stored: file, file: file && (reveal?.(file) ?? file), line, row });
  }

  /** Has the dead letter of a row that is rejected again keep what the next round needs of its first. */
  again(letter: DeadLetter): DeadLetter {
    const first = this.#entries?.get(letter.ref ?? '');
    if (!first) return letter;
    const { run, line, row } = first;
    return this.#isByFile ? { ...letter, run, file: first.stored, line, row } : { ...letter, run };
  }

  /** Gives the partition columns the values that they would have had in each row's original file. */
  #naming(entryOf: (batch: Batch, row: number) => Rejected | undefined): Processor {
    return {
      process: async (batch, context) => {
        if (batch.numRows === 0) return batch;
        const files = Array.from(
          { length: batch.numRows },
          (_, row) => entryOf(batch, row)?.file ?? batch.origin?.place(row).file ?? '',
        );
        const named = await ofFiles(this.table, files, batch.schema, context);
        const { columns: values } = joinedChunk(named.schema, chunksOf(named.table));
        const fields = fieldsOf(batch.schema);
        const indices = fields.map(({ name }) => named.schema.fields.findIndex((each) => each.name === name));
        const chunks = Array.from(piecesOf(batch.table), ({ first, length, columns }) => ({
          length,
          columns: columns.map((data, at): Data =>
            indices[at] < 0 ? data : values[indices[at]].slice(first, length),
          ),
        }));
        return batch.withTable(tableOf(batch.schema, chunks));
      },
    };
  }
}
