import type { Context, Limits, ReadContext, Sink, SinkContext } from '@rowmill/core';
import type { WorkerPool } from '@rowmill/core/advanced';
import type { CommitCoordinator } from '../commit/coordinator.js';
import type { RunOptions } from '../options.js';
import type { Plan } from '../plan/plan.js';
import type { Books, Ledger } from '../rows/ledger.js';
import { READ, SINK, type StageRole } from '../rows/stages.js';
import type { TableState } from '../state/table-state.js';
import type { Attempts } from './attempts.js';
import type { Outcome } from './outcome.js';
import type { PassedRows } from './passed-rows.js';
import type { SharedResources } from './shared-resources.js';

/** What all the tables of one attempt at a run share. */
export interface RunScope extends Books {
  readonly options: RunOptions;
  readonly signal: AbortSignal;
  readonly workers: WorkerPool;
  readonly limits: Limits;
  readonly attempts: Attempts;
  readonly outcome: Outcome;
  readonly coordinator: CommitCoordinator;
  /** What the sources share. */
  readonly resources: SharedResources;
  readonly passed: PassedRows;
  /** In the order in which they are written. */
  readonly sinks: readonly Sink[];
  readonly speculate?: ReadContext['speculate'];
  readonly ended?: AbortSignal;
}

/** Makes the context of each of one table's components. Each knows its own stage, and has notes of its own. */
export class Contexts {
  constructor(
    private readonly scope: RunScope,
    private readonly ledger: Ledger,
    private readonly state?: TableState,
  ) {}

  /** @param component Keys its notes in the saved state, so it must be the same in every run. */
  forStep(component: string, stage: StageRole): Context {
    const { scope, ledger, state } = this;
    const context: Context = {
      signal: scope.signal,
      run: ledger.run,
      logger: scope.logger,
      workers: scope.workers,
      limits: scope.limits,
      sinkMode: ledger.table.sinkMode,
      report: (finding) => ledger.report(finding, stage),
      reject: (batch, index, rejection) => ledger.reject(batch, index, rejection, stage),
      notes: state?.position && ((name) => state.operators.notes(component, name)),
      rowsOf:
        ledger.table.needs &&
        ((name) => ledger.table.readAgain?.get(name)?.(context) ?? scope.passed.read(name)),
    };
    return context;
  }

  forSource(): ReadContext {
    const { scope, ledger, state } = this;
    const { name, rules, output } = ledger.table;
    const { observer, onExplain, onProgress } = scope.options;
    return {
      ...this.forStep('source', READ),
      maxRecords: ledger.table.isReadWhole ? undefined : scope.plan.maxRecords,
      rowsOf: ledger.table.needs && ((other) => scope.passed.read(other)),
      declared: rules,
      keepsText:
        output?.wants?.sourceText ||
        scope.passed.wantsText(name) ||
        ledger.policy.keepsRows ||
        observer !== undefined,
      checkpoint: state?.position,
      state: state?.forSource,
      speculate: scope.speculate,
      ended: scope.ended,
      needsEveryRow: async () =>
        (await import('../plan/needs-every-row.js')).needsEveryRow(scope.plan.tables, ledger.table),
      isLastTable: name === lastRead(scope.plan),
      share: scope.resources.share,
      record: (read) => scope.attempts.of(name).record(read),
      explain: (explanation) => onExplain?.(name, explanation),
      progress: (progress) =>
        onProgress?.({ ...progress, table: name, tables: scope.plan.tables.length, rows: ledger.counts }),
    };
  }

  /** @param needsEveryRow Whether other rows were kept on the strength of this table's, so that none may be refused. */
  forSink(needsEveryRow = false): SinkContext {
    const { scope, ledger } = this;
    const context = this.forStep('sink', SINK);
    return {
      ...context,
      sinks: scope.sinks,
      versionCursor: this.state?.versions?.cursor,
      enlist: (key, open) => scope.coordinator.enlist(key, open, ledger),
      reject(batch, index, rejection) {
        if (!needsEveryRow || (rejection.severity ?? 'error') !== 'error')
          return context.reject(batch, index, rejection);
        const message = `${rejection.message}. Related rows depend on it, so the run can't go on without it.`;
        return context.reject(batch, index, { ...rejection, severity: 'critical', message });
      },
    };
  }
}

/** Names the table that is read last. Those that spill are read first, and otherwise they are read as they are written. */
function lastRead({ tables, writeOrder }: Plan): string | undefined {
  const streamed = new Set(tables.filter(({ spills }) => !spills).map(({ name }) => name));
  return writeOrder.findLast((name) => streamed.has(name)) ?? writeOrder.at(-1);
}
