import { jsonMembers } from '@rowmill/columns/text';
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
import { decodeEntries, replaySchema } from './decode-entries.js';
import { entriesOf, type EntryLine, isOf, refOf } from './entries.js';
import { messagesOf, toJson } from './entry.js';
import { LoadedList } from './loaded-list.js';
import { readingOfEntry } from './reading.js';
import { rewrite, versionOf } from './rewrite.js';

const BATCH_BYTES = 2 * 2 ** 20;
/** All replays claim rows under one name, since a replay's saved state tells it what a stopped one loaded. */
const CLAIMANT = 'replay';

/** The original of a replayed row. It carries the entry that it came from, for the case that the row is rejected again. */
type Replayed = Original & { readonly replayed: EntryLine };

/** Identifies an entry. The id alone would not, since a row that a later run rejects again has the same id. */
const keyOf = ({ entry }: EntryLine) => `${entry.id} ${entry.run}`;

/**
 * One replay of a dead letter's file. The entries that went through are committed as each table's cursor, and only then
 * taken out of the file.
 */
export class FileReplay implements Replay {
  readonly store: DeadLetterStore;
  readonly #done = new Set<string>();
  /** The new fields of each entry that failed again, by its line. */
  readonly #failed = new Map<number, Record<string, unknown>>();
  /** The entries that each table has claimed, because a mended file may have their rows too. */
  readonly #claimed = new Map<LoadedList, EntryLine[]>();
  #current: readonly EntryLine[] = [];
  #version?: string;

  constructor(
    private readonly file: { absolute: string; name: string },
    private readonly tables: readonly ReplayedTable[],
  ) {
    const nothing = () => Promise.resolve();
    const write = (deadLetters: readonly DeadLetter[]) =>
      Promise.resolve(deadLetters.forEach((deadLetter) => this.#fail(deadLetter)));
    this.store = {
      name: file.name,
      identify: () => new LocalFileSystem().identify(file.absolute),
      open: () => Promise.resolve({ write, prepare: nothing, commit: () => undefined, close: nothing }),
    };
  }

  sourceOf(name: string): Source {
    const table = this.tables.find((each) => each.name === name) as ReplayedTable;
    return { name, increments: 'disjoint', read: (context) => this.#read(table, context) };
  }

  runOf({ origin }: Batch, index: number): string {
    return this.#current[origin?.sourceIndex(index) ?? index].entry.run;
  }

  async finish(): Promise<void> {
    if (this.#done.size + this.#failed.size === 0) return;
    const isKept = (each: EntryLine) => this.#failed.has(each.line) || !this.#done.has(keyOf(each));
    await rewrite(this.file, this.#version, (each) => (isKept(each) ? this.#updated(each) : undefined));
    for (const [list, entries] of this.#claimed)
      await list.settle(entries.filter((each) => !isKept(each)).map(refOf), CLAIMANT);
  }

  async *#read(table: ReplayedTable, context: ReadContext): AsyncGenerator<Batch> {
    const isFirst = this.#version === undefined;
    this.#version ??= await versionOf(this.file.absolute);
    const earlier = new Set(context.state?.cursor as string[] | undefined);
    const done = new Set<string>();
    const readings = new Map<string | undefined, Required<NonNullable<DeadLetter['reading']>>>();
    const isDue = (each: EntryLine) => isOf(table, each) && !earlier.has(keyOf(each));
    let others = 0;
    for await (const each of entriesOf(this.file.absolute, this.file.name)) {
      if (earlier.has(keyOf(each))) done.add(keyOf(each));
      if (isFirst && !this.tables.some((other) => isOf(other, each))) others++;
      if (!isDue(each) || readings.has(each.entry.read_as)) continue;
      const reading = readingOfEntry(each, this.file.name);
      readings.set(each.entry.read_as, { ...reading, schema: replaySchema(reading, context) });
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
      const reading = readings.get(entries[0].entry.read_as);
      if (!reading) throw changed(this.file.name);
      const {
        table: rows,
        failures,
        texts,
      } = decodeEntries(entries, reading.schema, reading.hints, table.source, currencies, context);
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
      for (const each of entries) if (!this.#failed.has(each.line)) done.add(keyOf(each));
    }
    for (const key of done) this.#done.add(key);
    context.state?.setCursor([...done], `${counted(done.size, 'row')} replayed`);
    await this.#claim(table, done);
  }

  /** Keeps a mended file from loading these entries' rows as well. */
  async #claim({ destination }: ReplayedTable, done: ReadonlySet<string>): Promise<void> {
    const list = new LoadedList(this.file, destination);
    if (!(await list.exists())) return;
    const entries: EntryLine[] = [];
    for await (const each of entriesOf(this.file.absolute, this.file.name))
      if (done.has(keyOf(each)) && (each.entry.destination ?? destination) === destination)
        entries.push(each);
    const taken = new Set(await list.claim(entries.map(refOf), CLAIMANT));
    const first = entries.find((each) => taken.has(refOf(each)));
    if (!first) return void this.#claimed.set(list, entries);
    const message =
      'a mended file may have loaded this row, in a run that was stopped as it committed. If the sink has the row, take this entry out. Otherwise run that file with --restart.';
    throw new FileSystemError('MAYBE_LOADED', message, { file: this.file.name, line: first.line });
  }

  /** Yields the wanted entries in groups of neighbours that were read alike. */
  async *#groups(isWanted: (entry: EntryLine) => boolean): AsyncGenerator<EntryLine[]> {
    let [group, bytes]: [EntryLine[], number] = [[], 0];
    for await (const each of entriesOf(this.file.absolute, this.file.name)) {
      if (!isWanted(each)) continue;
      if (bytes > BATCH_BYTES || (group.length > 0 && group[0].entry.read_as !== each.entry.read_as)) {
        yield group;
        [group, bytes] = [[], 0];
      }
      group.push(each);
      bytes += each.text.length;
    }
    if (group.length > 0) yield group;
  }

  #fail(deadLetter: DeadLetter): void {
    const { entry, line } = (deadLetter as DeadLetter & Replayed).replayed;
    const messages = messagesOf(deadLetter);
    this.#failed.set(line, { stage: deadLetter.stage, messages, attempts: (entry.attempts ?? 0) + 1 });
  }

  #updated({ text, line }: EntryLine): string {
    const [changes, members] = [this.#failed.get(line), this.#failed.has(line) && jsonMembers(text)];
    if (!changes || !members) return text;
    for (const [key, value] of Object.entries(changes)) members.set(key, toJson(value));
    return `{${Array.from(members, ([key, json]) => `${JSON.stringify(key)}:${json}`).join()}}`;
  }
}
