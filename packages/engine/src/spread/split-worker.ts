import { randomBytes } from 'node:crypto';
import { joinBytes, packSchema } from '@rowmill/columns';
import {
  codeOf,
  type DeadLetter,
  type DeadLetterStore,
  type Finding,
  isFailure,
  type Problem,
  type ReadContext,
  RowmillError,
  type Sink,
  type Splitter,
  thrownBy,
} from '@rowmill/core';
import type { Settings, Table } from '../options.js';
import { type Course, Run, SILENT } from '../run.js';
import type { RunResult } from '../run-result.js';
import { Attempts } from '../state/attempts.js';
import { ThreadPool } from '../thread-pool.js';
import { stagingOf } from './identity.js';
import type { Job, JobWorker } from './jobs.js';
import { currentRun, type Plan, RunNotes, runNotFound, type SplitResult } from './run-notes.js';

/** These are no fault of the rows, so another try may go better. */
const PASSING = ['CANCELLED', 'CONNECTION_FAILED', 'READ_FAILED', 'WRITE_FAILED', 'CLEANUP_FAILED'];
const LETTER_BYTES = 4 * 2 ** 20;
const nothing = () => Promise.resolve();

/** Does each job as a small run of its own, whose rows, messages and dead letters are left in the staging. */
export class SplitWorker implements JobWorker {
  readonly #place: ReturnType<typeof stagingOf>;
  readonly #workers: ThreadPool;
  /** A run's lists are fetched once for all its jobs. */
  #lists?: { run: string; pieces?: readonly unknown[]; plan?: Plan };

  constructor(
    private readonly table: Table,
    private readonly splitter: Splitter,
    private readonly settings: Settings,
  ) {
    this.#place = stagingOf(table, settings);
    this.#workers = new ThreadPool(settings.threads, settings.logger ?? SILENT);
  }

  async work({ pipeline, run, step, index }: Job, signal?: AbortSignal): Promise<void> {
    const { hash, staging } = this.#place;
    if (pipeline !== hash) throw new RowmillError('PIPELINE_MISMATCH', 'this job is for another pipeline');
    const isWanted = async () => (await currentRun(staging))?.id === run;
    if (!(await isWanted()) || !['survey', 'split'].includes(step) || !Number.isInteger(index))
      throw runNotFound();
    const notes = new RunNotes(staging, run);
    if (await notes.find(step, index)) return;

    const lists = (this.#lists = this.#lists?.run === run ? this.#lists : { run });
    try {
      if (step === 'survey')
        await this.#survey((lists.pieces ??= await notes.read('pieces'))[index], index, notes, signal);
      else await this.#load((lists.plan ??= await notes.read('plan')), index, notes, signal);
    } finally {
      // The run may have ended meanwhile, and tidied up before this job was done.
      if (!(await isWanted())) await staging.discard(run);
    }
  }

  close(): Promise<void> {
    return this.#workers.close();
  }

  async #survey(piece: unknown, index: number, notes: RunNotes, signal?: AbortSignal): Promise<void> {
    const findings: Finding[] = [];
    let survey: unknown;
    const carry: Course['carry'] = async ({ context }) =>
      void (survey = await this.splitter.survey?.(piece, {
        ...context,
        report: (finding) => void findings.push(finding),
      }));
    const failure = failureOf(await this.#run(this.table, {}, notes.run, signal, { carry }));
    await notes.write('survey', index, { survey, findings, failure });
  }

  async #load({ splits, shared }: Plan, index: number, notes: RunNotes, signal?: AbortSignal): Promise<void> {
    const source = { read: (context: ReadContext) => this.splitter.read(splits[index], shared, context) };
    const own = this.#place.staging.sinkFor(index);
    let staged: SplitResult['staged'];
    const sink: Sink = {
      wantsSourceText: own.wantsSourceText,
      async open(schema, context) {
        const writer = await own.open(schema, context);
        return {
          write: (batch) => writer.write(batch),
          prepare: async () => writer.prepare?.(),
          commit: () =>
            writer
              .commit()
              .then(() => void (staged = { schema: packSchema(schema), receipt: writer.receipt?.() ?? '' })),
          abort: () => writer.abort(),
        };
      },
    };
    const letters: string[] = [];
    const deadLetter = this.settings.deadLetter && keptIn(notes, letters, this.settings.deadLetter);
    const result = await this.#run({ ...this.table, source, sink }, { deadLetter }, notes.run, signal);
    const { messages, groups } = result.validation;
    await notes.write('split', index, {
      rows: result.rows,
      messages,
      groups,
      failure: failureOf(result),
      staged,
      letters,
    });
  }

  #run(
    table: Table,
    changes: Settings,
    run: string,
    signal?: AbortSignal,
    course?: Course,
  ): Promise<RunResult> {
    const settings = {
      ...this.settings,
      deadLetter: undefined,
      ...changes,
      name: undefined,
      isPartial: true,
    };
    const circumstances = { attempts: new Attempts(run), workers: this.#workers, owner: this.#place.owner };
    return new Run([table], settings, { signal }, circumstances).execute(course).catch((cause: unknown) => {
      // The queue keeps this message, and what was thrown may quote a row.
      this.settings.logger?.log('error', thrownBy('a job', cause).message);
      throw new RowmillError('PROCESSOR_FAILED', "a worker's own code threw an error, which its log shows", {
        cause,
      });
    });
  }
}

function failureOf({ raised }: RunResult): Problem | undefined {
  if (raised && PASSING.includes(codeOf(raised) ?? '')) throw raised;
  if (!isFailure(raised)) return undefined;
  const { code, message, column, file, line, row } = raised;
  return { code, message, column, file, line, row };
}

/** A dead letter whose entries go to notes, for the run's own to adopt. */
function keptIn(notes: RunNotes, names: string[], store: DeadLetterStore): DeadLetterStore {
  const attempt = randomBytes(6).toString('hex');
  return {
    name: store.name,
    maxRows: store.maxRows,
    open(context, run) {
      const encode = store.encoder?.(context, run) as (letters: readonly DeadLetter[]) => Uint8Array;
      let [held, bytes]: [Uint8Array[], number] = [[], 0];
      const flush = async () => {
        if (bytes === 0) return;
        const name = `${attempt}-${names.length}`;
        await notes.write('letters', name, joinBytes(held));
        names.push(name);
        [held, bytes] = [[], 0];
      };
      const write = async (letters: readonly DeadLetter[]) => {
        bytes += held[held.push(encode(letters)) - 1].length;
        if (bytes >= LETTER_BYTES) await flush();
      };
      return Promise.resolve({ write, prepare: flush, commit: () => undefined, close: nothing });
    },
  };
}
