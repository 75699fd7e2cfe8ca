import type { Schema } from 'apache-arrow';
import type { Batch } from '../batch.js';
import type { Context, SinkMode } from './context.js';
import type { Rules } from './rules.js';
import type { Source } from './source.js';
import type { StateKey, StateStore } from './state.js';
import type { AdoptingWriter, Committer, SinkWriter, Transaction } from './sink-writer.js';

/**
 * A sink is where a table's rows go. Only `open` is required; each other member adds a capability.
 *
 * @example
 * const sink: Sink = {
 *   async open() {
 *     const waiting: Batch[] = [];
 *     return {
 *       write: async (batch) => void waiting.push(batch),
 *       commit: () => upload(waiting),
 *       abort: async () => {},
 *     };
 *   },
 * };
 */
export interface Sink {
  /**
   * Opens a writer. It is called at most once in a run, when the first processed batch has fixed the schema.
   * If it fails, it must free what it took, since there is no writer to abort.
   */
  open(schema: Schema, context: SinkContext): Promise<SinkWriter>;

  /** What becomes of the rows that the sink already has. Leave it out for a sink that writes one whole file. */
  readonly mode?: SinkMode;

  /**
   * Set this if, beside its upsert, the sink removes the rows whose key the source no longer has. Its writer
   * then needs `keep`.
   */
  readonly removesAbsent?: boolean;

  /** Set this if the sink removes only old rows that have the same values in these columns as some new row. */
  readonly partitionBy?: readonly string[];

  /**
   * Names the place that the sink writes to, without opening it. A run whose source gives the same name is
   * refused.
   */
  identify?(): Promise<string | undefined>;

  /**
   * Is called just before a run returns, even one that was refused or never opened the sink. It is for a sink that
   * someone is waiting on, such as a response. It must not throw.
   */
  runEnded?(failure?: Error): void;

  /**
   * Names the sink's own table in a place that holds several, such as a workbook. Sinks that `identify` one place may
   * write it in one run if their sheets differ.
   */
  readonly sheet?: string | undefined;

  /**
   * The destination as the user wrote it, which must be the same on every machine. Each destination has its
   * own saved state and its own dead letters. It must hold no secret and no host name.
   */
  readonly destination?: string;

  /**
   * Looks at the destination before any table is read, and returns the names of the tables that must be written
   * before this one, as a foreign key there may demand. The answers of a run's sinks must not form a circle.
   */
  survey?(context: SurveyContext): Promise<readonly string[]>;

  /** What the sink asks of the engine. */
  readonly wants?: SinkWishes;

  /**
   * Set this to true if the sink's writer can continue after the last `checkpoint` of an earlier run. A
   * string says why it can't.
   */
  readonly resumes?: true | string;

  /**
   * Returns whether an abort would leave no sign that the sink had been written to, so that a run may start
   * over. It opens nothing.
   */
  leavesNoTrace?(): Promise<boolean>;

  /** The key with which the sink calls `enlist`. It tells the engine beforehand which sinks commit together. */
  readonly transactionKey?: object;

  /** The committer lets a later process finish a commit that a killed run had prepared. */
  readonly committer?: Committer | undefined;

  /**
   * Opens a store that keeps the table's state in the sink's own transaction. Unless `isReadOnly` is set, it
   * fails with `ALREADY_RUNNING` while another run has that state. Where the database has no lock for that, the
   * store's `save` fails instead.
   */
  openState?(key: StateKey, context: StateContext, isReadOnly: boolean): Promise<StateStore>;

  /**
   * Returns the staging area where a distributed run's splits wait, and opens nothing. A string says why the
   * sink has none.
   */
  readonly staging?: ((owner: string) => Staging) | string | undefined;

  /** Lets a replay add rows to the destination. */
  readonly replay?:
    | {
        /** Returns a sink that adds rows to the same destination in one commit. */
        sink(): Sink;
        /** The columns by which an upsert matches rows, if the user named them. */
        readonly key?: readonly string[];
      }
    | undefined;

  /** Returns a source of the rows that the sink has published. */
  readonly contents?: (() => Source) | undefined;

  /** The zone in which the sink turns local times into instants or back, so that `verify` can do the same. */
  readonly timeZone?: string | undefined;
}

/**
 * These settings, given as `Sink.wants`, let a sink ask the engine to change how it delivers and commits
 * rows.
 */
export interface SinkWishes {
  /** Makes sources keep their original text, so that the batches' origins can give it. This costs memory. */
  readonly sourceText?: boolean;
  /** In a table that refers to itself, makes each row arrive after its parent. */
  readonly parentsFirst?: boolean;
  /** Makes the engine commit each batch by itself, so that the batch stays if a later one fails. */
  readonly batchCommits?: boolean;
  /**
   * Makes the engine open the sink before any table of the run is written. The sink's rows are then spilled
   * to disk.
   */
  readonly earlyOpen?: boolean;
  /** Makes the engine spill the rows to disk first, where it can, and give `SinkContext.rowsAhead`. */
  readonly rowsAhead?: boolean;
}

/**
 * A sink context is the `Context` that `Sink.open` gets. It also lets the sinks of one run share a
 * transaction.
 */
export interface SinkContext extends Context {
  /** All the run's sinks, in the order in which they are written. */
  readonly sinks: readonly Sink[];
  /** Set if the rows are versions of a source's rows, so that a key is unique only together with this column. */
  readonly versionCursor?: string;
  /** Yields all the rows that `write` will get, and perhaps more. It is there only if they were spilled. */
  readonly rowsAhead?: () => AsyncIterable<Batch>;
  /**
   * Called during `write`, it puts off that batch's rows from this index on, and all later batches. `keep` is shown
   * them, and `write` gets them once the source has ended. It works once, and only with `Sink.removesAbsent`.
   */
  readonly postpone?: (start: number) => void;

  /**
   * Returns one transaction to all the sinks that ask with the same key. The engine commits and closes it.
   */
  enlist<Shared extends Transaction>(key: object, open: () => Promise<Shared>): Promise<Shared>;
}

/** A survey context is what `Sink.survey` gets. Its `sinks` are not yet in their final order. */
export interface SurveyContext extends SinkContext {
  /** All the run's tables that have a sink. */
  readonly tables: readonly SurveyedTable[];
  /** Whether the run commits batch by batch, as it does with a checkpoint. */
  readonly commitsBatches: boolean;
}

/** One of a run's tables, as `Sink.survey` sees it. */
export interface SurveyedTable {
  readonly name: string;
  readonly source: Source;
  readonly rules?: Rules;
  readonly sink: Sink;
  readonly hasProcessors: boolean;
  /**
   * Returns the name that one of the sink's columns had before the processors, or undefined if they added it. A
   * processor without `lineage` is taken to keep the names.
   */
  inputOf(column: string): string | undefined;
}

/** The part of a `SinkContext` that `Sink.openState` gets, before any row has been read. */
export type StateContext = Pick<SinkContext, 'signal' | 'logger' | 'enlist'>;

/**
 * A staging area keeps one table's splits during a distributed run, beside the destination and out of its
 * readers' sight. It also stores the small files, called notes, that the run's processes exchange. It holds
 * nothing open.
 */
export interface Staging {
  /**
   * Stores a note atomically. The name is `run`, or starts with a run's id. If a name is written twice, the
   * first note stays.
   */
  write(name: string, bytes: Uint8Array): Promise<void>;
  read(name: string): Promise<Uint8Array | undefined>;

  /**
   * Opens a worker's writer for one split. That writer's `prepare` returns a committable, and its `commit`
   * only keeps the rows in the staging area. Two writers of the same split don't interfere with each other.
   */
  openSplit(split: number, schema: Schema, context: SinkContext): Promise<SinkWriter>;

  /** Opens the writer with which the starting process writes the destination itself. */
  openTarget(schema: Schema, context: SinkContext): Promise<AdoptingWriter>;

  /**
   * Returns whether the writer from `openTarget` committed this run, even if no process heard that it did.
   */
  isPublished(run: string): Promise<boolean>;

  /** Removes a run's rows and notes. */
  discard(run: string): Promise<void>;

  /** Removes the note named `run`, which is the last thing left in the staging area. */
  clear(): Promise<void>;
}
