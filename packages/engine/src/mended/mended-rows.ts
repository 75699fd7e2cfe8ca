import { fieldsOf, filter } from '@rowmill/columns';
import { columnKey, declaredKey, hasTag, PROBLEMS_COLUMN, type RowNote } from '@rowmill/columns/internal';
import {
  type Batch,
  type Context,
  type DeadLetter,
  isFailure,
  type Processor,
  type Sink,
} from '@rowmill/core';
import { jsonNote, type Mending, type Notes } from '@rowmill/core/advanced';
import { isInDoubt } from '../commit/in-doubt.js';
import type { RunScope } from '../execute/scope.js';
import type { Plan, TablePlan } from '../plan/plan.js';
import { refusal } from '../plan/refusals.js';
import { KnownKeys } from '../replay/known-keys.js';
import type { IssuedRow } from '../rows/row-issues.js';
import type { Ledger } from '../rows/ledger.js';
import { type LatestRun, readLatestRun } from '../state/latest-run.js';
import { isMangled } from './digits.js';
import { FirstEntries } from './first-entries.js';
import { LoadedRows, refFrom } from './loaded-rows.js';
import { asOriginal, rejectUnmended, rowTexts, withoutProblems } from './mended-batch.js';

/**
 * One table's part in a run whose source has a mended file. A source of only such files has only some of the table's
 * rows, so they are added to the sink whatever its mode. Beside ordinary files, they are more rows of an ordinary run.
 */
export class MendedRows {
  /** Opens the sink that only adds rows, if the table's own might do more. */
  readonly open?: Sink['open'];
  /** The steps that follow the table's own. */
  readonly steps: readonly Processor[] = [];
  /** Whether all the source's files are mended ones. */
  readonly isAlone: boolean;

  readonly #mending?: Mending;
  readonly #saved?: Notes;
  /** The note of each row, by its place. */
  readonly #notes = new Map<string, RowNote | undefined>();
  /** The ref of each row that has one, by its place. */
  readonly #refs = new Map<string, string>();
  /** The ref in each file's first note. */
  readonly #firstRefs = new Map<string | undefined, string>();
  readonly #loaded: LoadedRows;
  readonly #first?: FirstEntries;
  /** Whether the sink's keys rule out a repeat by themselves. */
  #hasKey = false;
  readonly #returned = new Set<string>();
  readonly #failed = new Set<string>();

  /** @param first The source's first batch. It fails with `CONFIG_INVALID` if adding its rows would lose others. */
  constructor(
    first: Batch,
    private readonly scope: RunScope,
    private readonly ledger: Ledger,
    private readonly context: Context,
  ) {
    const [{ plan }, { table }] = [scope, ledger];
    const own = table.output?.sink;
    this.isAlone = !fieldsOf(first.schema).some((field) => hasTag(field, 'partlyMended'));
    this.#mending = plan.deadLetter?.mending?.({
      name: table.name,
      destination: table.destination,
      pipeline: plan.settings.name,
    });
    this.#loaded = new LoadedRows(this.#mending, context);
    this.#saved = context.notes?.('mended rows');
    for (const note of this.#saved?.saved ?? [])
      this.#remember(...(JSON.parse(new TextDecoder().decode(note)) as [string[], boolean]));

    if (!this.isAlone && own?.partitionBy)
      throw refusal(
        "a mended file's few rows would replace their partitions. Load it by itself, apart from the other files.",
        table.name,
      );
    const skipsLoaded = this.isAlone || table.sinkMode === 'append' || table.source.increments !== undefined;
    if (own && skipsLoaded && plan.isPartial)
      throw refusal(
        "workers can't tell which rows of a mended file were loaded before. Run it without them.",
        table.name,
      );
    if (this.isAlone) {
      const problem = problemWithAdding(table, plan);
      if (problem)
        throw refusal(
          `this is a mended file, as its column ${PROBLEMS_COLUMN} shows, and ${problem}`,
          table.name,
        );
      ledger.policy.isMended = true;
      const adding = own?.replay?.sink();
      this.open =
        adding &&
        ((schema, given) =>
          adding.open(schema, {
            ...given,
            sinks: given.sinks.map((sink) => (sink === own ? adding : sink)),
          }));
    }
    const refOf = (batch: Batch, row: number) => this.#refs.get(placeOf(batch, row));
    if (this.isAlone && own?.mode === 'replace' && this.#mending)
      this.#first = new FirstEntries(table, scope, this.#mending, refOf);
    if (own && skipsLoaded)
      this.steps = [this.#skipLoaded(own), ...(this.#first?.steps ?? []), this.#checkKeys(own)];
  }

  /** Gives a batch of the source without its problems, and with its values as the original would have had them. */
  async take(given: Batch): Promise<Batch> {
    const { batch, notes } = withoutProblems(given);
    if (notes.length === 0) return batch;
    for (const [row, note] of notes.entries()) this.#notes.set(placeOf(batch, row), note);
    if (this.steps.length > 0) await this.#loaded.read();
    await this.#first?.read();
    this.#save(this.#name(batch, notes), false);
    this.ledger.headers.see(batch.schema);
    rejectUnmended(batch, notes, this.scope.omissions.has, this.context);
    return asOriginal(batch, notes, this.isAlone, this.context);
  }

  /** Makes the dead letters of rows that are rejected again stand for their earlier ones. */
  again(letters: readonly DeadLetter[], read: Batch, rows: readonly IssuedRow[]): DeadLetter[] {
    const notes = rows.map(([row]) => this.#notes.get(placeOf(read, row)));
    const refs = rows.map(([row]) => this.#refs.get(placeOf(read, row)));
    // An older copy of a row that is loaded must not bring it back to be fixed again.
    this.#save(
      refs.flatMap((ref) => (ref === undefined || this.#loaded.before.has(ref) ? [] : ref)),
      true,
    );
    return letters.map((letter, at) => {
      if (!('record' in letter) || !this.#notes.has(placeOf(read, rows[at][0]))) return letter;
      const said = (name: string) => notes[at]?.columns.get(columnKey(name));
      const cells = Object.entries(letter.record).flatMap(([name, value]) => {
        const { digits } = said(name) ?? {};
        return name === PROBLEMS_COLUMN
          ? []
          : [
              [
                name,
                digits && typeof value === 'string' && isMangled(value, digits) ? digits : value,
              ] as const,
            ];
      });
      const omittedEmpty = letter.omittedEmpty?.filter((name) => said(name)?.omit === 'empty');
      const own = { ...letter, record: Object.fromEntries(cells), omittedEmpty, ref: refs[at] };
      return this.#first?.again(own) ?? own;
    });
  }

  /** Comes before each commit, so that a run which is stopped during it leaves a trace. */
  async claim(): Promise<void> {
    if (!this.#hasKey) await this.#loaded.claim(this.#failed, this.scope.options.restart);
  }

  /** Ends the claims of a run that failed, unless it may have committed any row. */
  async abandon(failure: unknown): Promise<void> {
    const { table, counts } = this.ledger;
    const mayGoOn = this.scope.coordinator.hasLeftWork || table.state?.isCheckpointed;
    if (!mayGoOn && counts.written === 0 && !isInDoubt(failure)) await this.#loaded.release();
  }

  /** Brings the dead letter up to date. The rows are committed by now, so a failure is only a warning. */
  async finish(): Promise<void> {
    const loaded = new Set([...this.#returned].filter((ref) => !this.#failed.has(ref)));
    await this.#mending?.finish(loaded, this.#failed, this.#loaded.claimant).catch((error: unknown) => {
      if (!isFailure(error)) throw error;
      const message = `the mended rows are loaded, but the dead letter may still have them, so don't replay it: ${error.message}`;
      this.context.report({ severity: 'warning', code: error.code, message });
    });
  }

  /** Gives a batch's rows their refs. A row that someone has added has no note, and is known by its values. */
  #name(batch: Batch, notes: readonly (RowNote | undefined)[]): string[] {
    const { file } = batch.origin?.place(0) ?? {};
    const first = this.#firstRefs.get(file) ?? notes.find(Boolean)?.ref;
    if (first === undefined) return [];
    this.#firstRefs.set(file, first);
    const texts = notes.includes(undefined) ? rowTexts(batch) : [];
    return notes.map((note, row) => {
      const ref = this.#loaded.refOf(file, note?.ref ?? refFrom([first, texts[row]]));
      this.#refs.set(placeOf(batch, row), ref);
      this.#loaded.warnOf(batch, row, ref);
      return ref;
    });
  }

  #save(refs: string[], haveFailed: boolean): void {
    this.#remember(refs, haveFailed);
    this.#saved?.add(jsonNote([refs, haveFailed]));
  }

  #remember(refs: readonly string[], haveFailed: boolean): void {
    for (const ref of refs) (haveFailed ? this.#failed : this.#returned).add(ref);
  }

  #skipLoaded(own: Sink): Processor {
    const isReadBack = own.contents?.() !== undefined;
    return {
      process: (batch, context) => {
        this.#hasKey = own.mode === 'upsert' || (declaredKey(batch.schema).length > 0 && isReadBack);
        const isNew = new Uint8Array(batch.numRows).map((_, row) => {
          const ref = this.#refs.get(placeOf(batch, row));
          return Number(ref === undefined || this.#loaded.admits(batch, row, ref, context));
        });
        return filter(batch, isNew);
      },
    };
  }

  #checkKeys(own: Sink): Processor {
    const { table } = this.ledger;
    const { workspace } = this.scope.plan.settings;
    let latest: Promise<LatestRun> | undefined;
    let latestRun = '';
    const isStale = (batch: Batch, row: number) => {
      const { run } = this.#notes.get(placeOf(batch, row)) ?? {};
      return run === undefined || !latestRun.endsWith(run);
    };
    const keys = new KnownKeys(own, own.contents?.(), isStale).open();
    return {
      process: async (batch, context) => {
        if (batch.numRows === 0 || !this.#notes.has(placeOf(batch, 0))) return batch;
        if (workspace && table.latestRun)
          latestRun =
            (await (latest ??= readLatestRun(workspace, table.latestRun, table.destination))).id ?? '';
        return keys.process(batch, { ...context, notes: undefined });
      },
    };
  }
}

function placeOf({ origin }: Batch, index: number): string {
  const { file, row } = origin?.place(index) ?? {};
  return `${row ?? origin?.sourceIndex(index)} ${file}`;
}

function problemWithAdding({ name, output, sinkMode }: TablePlan, plan: Plan): string | undefined {
  if (plan.relate?.().tables.has(name) || plan.tables.some(({ needs }) => needs?.includes(name)))
    return 'other tables depend on all the rows of this one. Mend the source and run again.';
  if (!output || output.sink.replay || sinkMode === 'append') return undefined;
  return 'its few rows would replace the good ones in a sink of one file. Load into a database or a folder of parts, or mend the source and run again.';
}
