import type { RowRecord } from '@rowmill/columns';
import type {
  Batch,
  DeadLetter,
  DeadLetterStore,
  Finding,
  Limits,
  Logger,
  Processor,
  Sink,
  Source,
  ValidationSeverity,
} from '@rowmill/core';
import type { Explanation, ReadProgress, Rules, Workspace } from '@rowmill/core/advanced';
import type { Redactor } from './rows/redactor.js';
import type { RowCounts } from './run-result.js';

/** One table of a pipeline: where its rows come from, what is done to them, and where they go. */
export interface TableOptions {
  readonly source: Source;
  /** Declared columns, foreign keys and validators, from `defineTable`. */
  readonly rules?: Rules;
  readonly processors?: readonly Processor[];
  /** Without a sink, the table is only referred to, and its good rows count as filtered. */
  readonly sink?: Sink;
  /** Stands for all that decides this table's rows. By default it is the pipeline's `fingerprint`. */
  readonly fingerprint?: string;
}

/** What holds for all of a pipeline's tables. */
export interface Settings {
  /** Keeps every rejected row, and lets the run go on. */
  readonly deadLetter?: DeadLetterStore;
  /** With `log_and_continue`, a run goes on past bad rows without keeping them. */
  readonly onError?: 'fail' | 'log_and_continue';
  /** Any message of this severity or above fails the run, whatever else is set. By default it is `critical`. */
  readonly haltOn?: Exclude<ValidationSeverity, 'info'>;
  /** Drops the rows that break a foreign key, and what follows from that, rather than calling them bad. */
  readonly cascade?: boolean;
  /** Identifies the pipeline's saved state. With a workspace, two runs of one name can't overlap. */
  readonly name?: string;
  /** Stands in for `name` where a replay or a run of several tables needs one, but not for a checkpoint or a cursor. */
  readonly defaultName?: string;
  /** Commits after each batch, so that the next run goes on from there. */
  readonly checkpoint?: boolean;
  /** Stands for all that decides the rows. A checkpoint is resumed only under the same one. */
  readonly fingerprint?: string;
  /** Stands for the user's own code. Workers must have the same, but it may change while a checkpoint waits. */
  readonly codeFingerprint?: string;
  /** Needed for a foreign key, or for state that the sink can't keep. `LocalWorkspace` is one. */
  readonly workspace?: Workspace;
  /** Messages about the pipeline as a whole, such as those of `chooseTables`. Each run reports them first. */
  readonly findings?: readonly Finding[];
  /** The most rows in a batch. Results don't depend on it. */
  readonly batchSize?: number;
  /** The most worker threads. With 0, all work is done on the calling thread. */
  readonly threads?: number;
  readonly limits?: Partial<Limits>;
  readonly logger?: Logger;
  /** Takes secrets out of the result's messages and the dead letters' places and messages. The logger does its own. */
  readonly redactor?: Redactor;
}

/** The type of a table's rows as they reach its sink: that of its rules, unless a processor may have changed them. */
export type RowAfter<Row, Steps> = Steps extends readonly [] ? Row : RowRecord;

/** What a typed sink must take. Where the columns are not known, its own type is taken on trust. */
type Taking<Row> = string extends keyof Row
  ? unknown
  : { readonly takes?: (row: { [Name in keyof Row]: Row[Name] }) => void };

/** A lone table, whose sink must take the rows that its rules describe. */
interface TypedTableOptions<Row, Steps extends readonly Processor[]> extends TableOptions {
  readonly rules?: Rules & { readonly record?: Row };
  readonly processors?: Steps;
  /** `run` needs a sink. `check` doesn't, and `rows` and `batches` take its place. */
  readonly sink?: Sink & NoInfer<Taking<RowAfter<Row, Steps>>>;
}

/** What `new Pipeline` takes: its settings, and either one table or several by name. */
export type PipelineOptions<
  Row = RowRecord,
  Steps extends readonly Processor[] = readonly Processor[],
> = Settings &
  (
    | TypedTableOptions<Row, Steps>
    | { readonly tables: Readonly<Record<string, TableOptions>> | ReadonlyMap<string, TableOptions> }
  );

/** A pipeline as its user described it. Every plan is made from one. */
export interface Definition {
  readonly tables: ReadonlyMap<string, TableOptions>;
  readonly settings: Settings;
}

/** How far a run has come with one table. */
export interface Progress extends ReadProgress {
  readonly table: string;
  /** How many tables the run has. */
  readonly tables: number;
  /** The counts so far. Rows count as written only once they are committed. */
  readonly rows: RowCounts;
}

/** Sees a run's rows as their sources had them. It must keep none of what it is given. */
export interface Observer {
  /** Called for each batch. `isOmitted` tells the columns whose values the dead letter's `omit` keeps out of sight. */
  read(table: string, batch: Batch, isOmitted: (column: string) => boolean): void;
  /** Called for each row that has a message. Making its letter is slow. */
  remarked(table: string, findings: readonly Finding[], letterOf: () => DeadLetter): void;
}

/** What `Pipeline.run` takes. */
export interface RunOptions {
  readonly observer?: Observer;
  /** Cancels the run, unless it has begun to commit. */
  readonly signal?: AbortSignal;
  /** Reads exactly this many rows of each source, if it has that many. */
  readonly maxRecords?: number;
  /** Forgets the saved state first. */
  readonly restart?: boolean;
  /** Says that a source which is now somewhere else is the same one that the saved state is about. */
  readonly sourceMoved?: boolean;
  readonly onProgress?: (progress: Progress) => void;
  /** Is told what a table's source guessed, if it had to. */
  readonly onExplain?: (table: string, explanation: Explanation) => void;
}

/** What `Pipeline.rows` and `Pipeline.batches` take. */
export interface RowsOptions extends RunOptions {
  /** The table whose rows to give. It is needed only if several have no sink. */
  readonly table?: string;
}

/** What `Pipeline.check` takes. */
export interface CheckOptions extends RunOptions {
  /** Gives the sink that takes a table's good rows in place of its own. */
  readonly sinkFor?: (table: string) => Sink;
  /** A table without foreign keys stops once that sink has this many rows, or a few more. */
  readonly enoughRows?: number;
}

/** What `Pipeline.replay` takes. */
export interface ReplayOptions extends Pick<RunOptions, 'signal' | 'onProgress'> {
  /** Replays only this table. */
  readonly table?: string;
  /** Takes one table's rows in place of its own sink. It is opened only if some go through. */
  readonly to?: Sink;
  /** Reads the rows that one table's sink has, to check keys against. By default it is the sink's own `contents`. */
  readonly contents?: Source;
  /** Lets an upsert overwrite a row with one that was rejected before the latest run. */
  readonly force?: boolean;
}

/** What `Pipeline.rejects` and `writeRowsToFix` take. */
export interface RejectsOptions extends Pick<RunOptions, 'signal'> {
  /** The table whose rows to write. It is needed only if several have rejected rows. */
  readonly table?: string;
}

/** What `Pipeline.distribute` takes. */
export type DistributeOptions = Pick<RunOptions, 'signal' | 'onProgress' | 'restart' | 'sourceMoved'>;
