import {
  Batch,
  type DeadLetter,
  type DeadLetterStore,
  Origin,
  type ReadContext,
  type Source,
} from '@rowmill/core';
import { counted, type Original, type Replay, type ReplayedTable } from '@rowmill/core/advanced';
import { changed, FileSystemError } from '../errors.js';
import { LocalFileSystem } from '../local-file-system.js';
import { sharedSchema, widen } from '../read/shared-columns.js';
import { Copies } from './copies.js';
import { decodeEntries, type ReplayReading, replayReading } from './decode-entries.js';
import { changedLine, entriesOf, type EntryLine, isOf, refOf, refOfId } from './entries.js';
import { messagesOf } from './entry.js';
import { type Change, FailedEntries } from './failed-entries.js';
import { findInSource } from './find-in-source.js';
import { LoadedList } from './loaded-list.js';
import { Readings } from './readings.js';
import { ReplayedEntries } from './replayed-entries.js';
import { pruneReadings, rewrite, versionOf } from './rewrite.js';

const BATCH_BYTES = 2 ** 20;
const REFS_PER_PIECE = 16_384;
/** All replays claim rows under one name, since a replay's saved state tells it what a stopped one loaded. */
const CLAIMANT = 'replay';

/** The original of a replayed row. It carries the entry that it came from, for the case that the row is rejected again. */
type Replayed = Original & { readonly replayed: EntryLine };

/**
 * One replay of a dead letter's file. The entries that went through are committed as each table's cursor, and only then
 * taken out of the file.
 */
export class FileReplay implements Replay {
  readonly store: DeadLetterStore;
  readonly #readings: Readings;
  /** The entries that went through, by their table's name. */
  readonly #done = new Map<string, ReplayedEntries>();
  readonly #copies: Copies[] = [];
  readonly #failed = new FailedEntries();
  /** The lines of the current batch that failed again. */
  readonly #failedLines = new Set<number>();
  /** The refs that each table has claimed, because a mended file may have their rows too. They are joined in pieces. */
  readonly #claimed = new Map<LoadedList, Buffer[]>();
  #current: readonly EntryLine[] = [];
  #version?: string;

  constructor(
    private readonly file: { absolute: string; name: string },
    private readonly tables: readonly ReplayedTable[],
  ) {
    this.#readings = new Readings(file);
    const writer = {
      write: (deadLetters: readonly DeadLetter[]) =>
        this.#failed.add(deadLetters.map((each) => this.#fail(each))),
      prepare: () => Promise.resolve(),
      commit: () => undefined,
      close: () => this.#failed.close(),
    };
    this.store = {
      name: file.name,
      identify: () => new LocalFileSystem().identify(file.absolute),
      open: () => Promise.resolve(writer),
    };
  }

  sourceOf(name: string): Source {
    const table = this.tables.find((each) => each.name === name) as ReplayedTable;
    return { name, increments: 'disjoint', read: (context) => this.#read(table, context) };
  }

  runOf({ origin }: Batch, index: number): string {
    return this.#current[origin?.sourceIndex(index) ?? index].entry.run;
  }

  refOf({ origin }: Batch, index: number): string {
    return refOfId(this.#current[origin?.sourceIndex(index) ?? index].entry.id);
  }

  async finish(): Promise<void> {
    const done = [...this.#done.values()];
    // The last replay may have been killed just as it had emptied the file.
    if (this.#failed.isEmpty && done.every(({ size }) => size === 0))
      return pruneReadings(this.file, this.#readings, 0);
    await rewrite(this.file, this.#version, this.#readings, async (each) => {
      const fields = await this.#failed.take(each.line);
      if (fields) return changedLine(each, fields);
      return [...done, ...this.#copies].some((entries) => entries.has(each)) ? undefined : each.text;
    });
    for (const [list, pieces] of this.#claimed) await list.settle(refsIn(pieces), CLAIMANT);
  }

  async *#read(table: ReplayedTable, context: ReadContext): AsyncGenerator<Batch> {
    const isFirst = this.#version === undefined;
    this.#version ??= await versionOf(this.file.absolute);
    const done = new ReplayedEntries(context.state?.cursor);
    const copies = new Copies();
    this.#copies.push(copies);
    const isDue = (each: EntryLine) => isOf(table, each) && !done.has(each) && !copies.has(each);
    const firstLines = new Map<string, number>();
    let others = 0;
    for await (const each of entriesOf(this.file.absolute, this.file.name)) {
      done.addIfEarlier(each);
      if (isOf(table, each)) copies.note(each);
      if (isFirst && !this.tables.some((other) => isOf(other, each))) others++;
      const digest = this.#readings.digestOf(each);
      if (isDue(each) && !firstLines.has(digest)) firstLines.set(digest, each.line);
    }
    await copies.check(this.file, (each) => isOf(table, each));
    await findInSource(this.#readings, [...firstLines.keys()], table.source, context);
    const readings = new Map<string, ReplayReading>();
    for (const [digest, line] of firstLines) {
      const reading = await this.#readings.require(digest, line);
      readings.set(digest, replayReading(reading, context));
    }
    if (copies.size > 0) {
      const message = `skipped ${counted(copies.size, 'line')} with the same entry as an earlier one`;
      context.report({ severity: 'info', code: 'LINES_SKIPPED', file: this.file.name, message });
    }
    if (others > 0) {
      const message = `${counted(others, 'row')} of other pipelines, tables or destinations stay as they are`;
      context.report({ severity: 'warning', code: 'LINES_SKIPPED', file: this.file.name, message });
    }

    const schemas = [...readings.values()].map(({ schema }, at) => ({
      path: `${this.file.name} (${at + 1})`,
      schema,
    }));
    const shared = schemas.length > 1 ? sharedSchema(schemas, context) : undefined;
    const currencies = new Map<string, string | undefined>();
    for await (const entries of this.#groups(isDue)) {
      const reading = readings.get(this.#readings.digestOf(entries[0]));
      if (!reading) throw changed(this.file.name);
      const {
        table: rows,
        failures,
        texts,
      } = decodeEntries(entries, reading, table.source, currencies, context);
      const origin = new Origin({
        place: (index) => (({ file, line, row }) => ({ file, line, row }))(entries[index].entry),
        text: reading.hints.isText ? (column) => texts.get(column) : undefined,
        originals: (indices) =>
          Array.from(indices, (index): Replayed => ({
            record: { ...(entries[index].entry.record as object) },
            replayed: entries[index],
          })),
      });
      const batch = new Batch(rows, { origin });
      for (const { index, problem } of failures) context.reject(batch, index, problem);
      this.#current = entries;
      yield widen(batch, shared, context);
      for (const each of entries) if (!this.#failedLines.has(each.line)) done.add(each);
      this.#failedLines.clear();
    }
    this.#done.set(table.name, done);
    context.state?.setCursor(done.cursor, `${counted(done.size, 'row')} replayed`);
    await this.#claim(table, done);
  }

  /** Keeps a mended file from loading these entries' rows as well. */
  async #claim({ destination }: ReplayedTable, done: ReplayedEntries): Promise<void> {
    const list = new LoadedList(this.file, destination);
    if (!(await list.exists())) return;
    const isClaimed = (each: EntryLine) =>
      done.has(each) && (each.entry.destination ?? destination) === destination;
    const [pieces, refs]: [Buffer[], string[]] = [[], []];
    const endPiece = () => pieces.push(Buffer.from(JSON.stringify(refs.splice(0))));
    for await (const each of entriesOf(this.file.absolute, this.file.name))
      if (isClaimed(each) && refs.push(refOf(each)) === REFS_PER_PIECE) endPiece();
    endPiece();
    const taken = await list.claim(refsIn(pieces), CLAIMANT);
    for await (const each of taken.size > 0 ? entriesOf(this.file.absolute, this.file.name) : []) {
      if (!isClaimed(each) || !taken.has(refOf(each))) continue;
      const message =
        'a mended file may have loaded this row, in a run that was stopped as it committed. If the sink has the row, take this entry out. Otherwise run that file with --restart.';
      throw new FileSystemError('MAYBE_LOADED', message, { file: this.file.name, line: each.line });
    }
    this.#claimed.set(list, pieces);
  }

  /** Yields the wanted entries in groups of neighbours that were read alike. */
  async *#groups(isWanted: (entry: EntryLine) => boolean): AsyncGenerator<EntryLine[]> {
    let [group, bytes, last]: [EntryLine[], number, string?] = [[], 0];
    for await (const each of entriesOf(this.file.absolute, this.file.name)) {
      if (!isWanted(each)) continue;
      const digest = this.#readings.digestOf(each);
      if (bytes > BATCH_BYTES || (group.length > 0 && digest !== last)) {
        yield group;
        [group, bytes] = [[], 0];
      }
      group.push(each);
      last = digest;
      bytes += each.text.length;
    }
    if (group.length > 0) yield group;
  }

  #fail(deadLetter: DeadLetter): Change {
    const { entry, line } = (deadLetter as DeadLetter & Replayed).replayed;
    this.#failedLines.add(line);
    return [
      line,
      { stage: deadLetter.stage, messages: messagesOf(deadLetter), attempts: (entry.attempts ?? 0) + 1 },
    ];
  }
}

function* refsIn(pieces: readonly Buffer[]): Generator<string[]> {
  for (const piece of pieces) yield JSON.parse(piece.toString()) as string[];
}
