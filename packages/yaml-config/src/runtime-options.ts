import type { RunOptions, Settings } from '@rowmill/engine';

/** What a pipeline file doesn't say, because it depends on the run. */
export interface RuntimeOptions
  extends Pick<Settings, 'logger' | 'threads' | 'limits'>, Pick<RunOptions, 'maxRecords'> {
  /** Values for the file's `params`. */
  readonly params?: Readonly<Record<string, string>>;
  /** With false, the pipeline is only good for `check`, and its sinks' variables needn't be set. */
  readonly buildsSinks?: boolean;
  /** Builds the pipeline for `distribute` or `openWorker`, and refuses one that workers can't run. */
  readonly isDistributed?: boolean;
  /** The environment variables. By default, they are the process's own. */
  readonly environment?: Readonly<Record<string, string | undefined>>;
}
