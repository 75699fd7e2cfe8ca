import type { Batch, Context, DeadLetterStore, Processor, Sink, SinkMode, Source } from '@rowmill/core';
import type { Relations, Rules } from '@rowmill/core/advanced';
import type { Settings } from '../options.js';
import type { StageRole } from '../rows/stages.js';

/** All that a run will do, decided before it opens anything. A check, a replay and a job each rewrite one. */
export interface Plan {
  /** In the order in which they were declared. */
  readonly tables: readonly TablePlan[];
  /** Their names, parents before their children. */
  readonly writeOrder: readonly string[];
  /** Makes the foreign keys' state for one run, if any table has one. */
  readonly relate?: () => Relations;
  readonly settings: Settings;
  /** The name that no other run may have meanwhile. */
  readonly lock?: string;
  /** The name under which the files of several tables are listed before they are renamed. */
  readonly journal?: string;
  /** Where rejected rows are written. A check has none, although its settings may. */
  readonly deadLetter?: DeadLetterStore;
  /** The columns whose values are kept out of dead letters, messages and the log. */
  readonly omit: readonly string[];
  /** The tables among whose columns each of those must be found. A run that sees only part of a pipeline has none. */
  readonly omitMatches?: readonly string[];
  readonly maxRecords?: number;
  /** The run has only some of the rows, as a replay or a split does, so their share of bad ones says nothing. */
  readonly isPartial?: boolean;
  /** The run reads on past what would fail it, and fails at its end. */
  readonly readsOn?: boolean;
}

/** What a run will do with one table. */
export interface TablePlan {
  readonly name: string;
  readonly source: Source;
  readonly rules?: Rules;
  readonly stages: readonly StagePlan[];
  /** Where its good rows go in this run. Without one, they count as filtered. */
  readonly output?: Output;
  /** The mode of the table's own sink, even if this run's rows go elsewhere. */
  readonly sinkMode?: SinkMode;
  /** A hash of its own sink's destination. */
  readonly destination: string;
  /** A hash of its processors' fixed values, if they have any. */
  readonly fixed?: string;
  /** Its rows wait on disk until every such table has been read. Otherwise they stream. */
  readonly spills: boolean;
  /** The tables that its source needs. */
  readonly madeFrom?: readonly string[];
  /** The tables that its processors need. */
  readonly looksUp?: readonly string[];
  /** Those of both kinds whose rows it takes from this run. */
  readonly needs?: readonly string[];
  /** Gives its processors the whole of each table of which this run has only some rows. */
  readonly readAgain?: ReadonlyMap<string, (context: Context) => AsyncIterable<Batch>>;
  /** The run's `maxRecords` is not for this table, which is only there for others to read. */
  readonly isReadWhole?: boolean;
  /** It stops once its output has this many rows. */
  readonly enoughRows?: number;
  readonly state?: StatePlan;
  /** The name under which to note that this was the last run to write the table. A replay asks, to find stale entries. */
  readonly latestRun?: string;
  /** Set if another process may take up this run's work on the table. */
  readonly owner?: string;
}

/** The parts of a sink that take rows. */
export interface Output extends Pick<Sink, 'open' | 'wants' | 'committer'> {
  /** The sink that they are from, for other sinks to see. */
  readonly sink: Sink;
}

/** Steps that all see the same rows. A row that any of them rejects is taken out after the last. */
export interface StagePlan {
  readonly role: StageRole;
  readonly steps: readonly Processor[];
  readonly isPure: boolean;
}

/** How a table keeps state between runs. */
export interface StatePlan {
  readonly name: string;
  readonly purpose: 'run' | 'replay';
  /** Each batch is committed, together with the source's offset and the components' notes. */
  readonly isCheckpointed: boolean;
  readonly isReadOnly: boolean;
  readonly fingerprint?: string;
}

export function inWriteOrder({ tables, writeOrder }: Plan): TablePlan[] {
  const byName = new Map(tables.map((table) => [table.name, table]));
  return writeOrder.flatMap((name) => byName.get(name) ?? []);
}

export function sinksOf(plan: Plan): Sink[] {
  return inWriteOrder(plan).flatMap(({ output }) => output?.sink ?? []);
}

export function outputOf(sink: Sink, open: Sink['open'] = (...given) => sink.open(...given)): Output {
  return { sink, open, wants: sink.wants, committer: sink.committer };
}
