import type { Sink, Source } from '@rowmill/core';
import type { Workspace } from '@rowmill/core/advanced';
import type { RunOptions, Settings } from '../options.js';

/** What `Pipeline.verify` takes. */
export interface VerifyOptions extends Pick<RunOptions, 'signal' | 'onProgress'> {
  /** The columns by which the rows of every table are paired. By default they are its primary key, if it has one. */
  readonly key?: readonly string[];
  /** Takes all the rows that differ, as one table. */
  readonly out?: Sink;
}

/** Two tables to compare. A side that is left out doesn't have the table, which is a difference. */
export interface DiffSides {
  readonly a?: Source;
  readonly b?: Source;
  /** The columns by which this table's rows are paired. */
  readonly key?: readonly string[];
}

/** What `diff` takes: its settings, and either two sources or several pairs of them by name. */
export type DiffOptions = VerifyOptions &
  Pick<Settings, 'threads' | 'limits' | 'logger'> & {
    /** Holds the rows while they are compared. `LocalWorkspace` is one. */
    readonly workspace: Workspace;
    /** The zone, such as `Europe/Oslo`, of times without an offset. Without it, they equal no time that has one. */
    readonly timeZone?: string;
  } & (
    | { readonly a: Source; readonly b: Source }
    | { readonly tables: Readonly<Record<string, DiffSides>> | ReadonlyMap<string, DiffSides> }
  );
