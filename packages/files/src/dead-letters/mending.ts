import { jsonMembers } from '@rowmill/columns/text';
import type { DeadLetter } from '@rowmill/core';
import { JsonText, type Mending, type Original, type Reading } from '@rowmill/core/advanced';
import { Copies } from './copies.js';
import { cellsOf, entriesOf, type EntryLine, isOf, refOf, type TableName } from './entries.js';
import { LoadedList } from './loaded-list.js';
import { Readings } from './readings.js';
import { rewrite, versionOf } from './rewrite.js';

type Owner = Pick<EntryLine['entry'], 'table' | 'fixed'>;

/** One table's entries in a dead letter's file. The rows that mended files have loaded are listed in a file beside it. */
export class FileMending implements Mending {
  readonly #list: LoadedList;
  readonly #readings: Readings;

  constructor(
    private readonly file: { absolute: string; name: string },
    private readonly table: TableName,
  ) {
    this.#list = new LoadedList(file, table.destination);
    this.#readings = new Readings(file);
  }

  async *letters(): AsyncGenerator<DeadLetter> {
    const readings = new Map<string, Reading>();
    const copies = new Copies();
    for await (const each of this.#entries()) {
      if (!isOf(this.table, each)) continue;
      copies.note(each);
      if (copies.has(each)) continue;
      // The list's being there tells a replay that these rows may come back in a file as well.
      if (readings.size === 0) await this.#list.create();
      const { run, table, file, line, row, stage = '', messages = [], omitted, omitted_empty } = each.entry;
      const digest = this.#readings.digestOf(each);
      const reading = readings.get(digest) ?? (await this.#readings.require(digest, each.line));
      readings.set(digest, reading);
      const [{ destination }, ref] = [this.table, refOf(each)];
      yield {
        run,
        table,
        destination,
        file,
        line,
        row,
        stage,
        messages,
        reading,
        omitted,
        omittedEmpty: omitted_empty,
        ref,
        ...originalOf(each),
      };
    }
    await copies.check(this.file, (each) => isOf(this.table, each));
  }

  async loaded(): Promise<ReadonlySet<string>> {
    const refs = await this.#list.loaded();
    if (refs.size > 0) for await (const each of this.#entries()) refs.delete(refOf(each));
    return refs;
  }

  async claim(refs: readonly string[], run: string): Promise<string[]> {
    const [claimed, loaded] = [await this.#list.claim([refs], run), await this.loaded()];
    return refs.filter((ref) => claimed.has(ref) || loaded.has(ref));
  }

  async finish(loaded: ReadonlySet<string>, failed: ReadonlySet<string>, run?: string): Promise<void> {
    const version = await versionOf(this.file.absolute);
    const gone = new Set<number>();
    const latest = new Map<string, number>();
    // A lone table is named after its file, so a row that is rejected again gets back the name that it first had.
    // A fixed value may be made from the file's name too.
    const names = new Map<string, Owner>();
    for await (const each of this.#entries()) {
      const ref = refOf(each);
      const obsolete = loaded.has(ref) ? each.line : latest.get(ref);
      if (obsolete !== undefined) gone.add(obsolete);
      if (!failed.has(ref)) continue;
      latest.set(ref, each.line);
      if (!names.has(ref)) names.set(ref, { table: each.entry.table, fixed: each.entry.fixed });
    }
    if (gone.size > 0)
      await rewrite(this.file, version, this.#readings, (each) =>
        gone.has(each.line) ? undefined : inTable(each, names.get(refOf(each))),
      );
    if (loaded.size > 0 || run !== undefined) await this.#list.settle([[...loaded]], run);
  }

  /** Yields the entries for the table's destination, whatever the table was called when it had another file. */
  async *#entries(): AsyncGenerator<EntryLine> {
    const { destination } = this.table;
    for await (const each of entriesOf(this.file.absolute, this.file.name))
      if ((each.entry.destination ?? destination) === destination) yield each;
  }
}

function inTable({ entry, text }: EntryLine, { table, fixed = entry.fixed }: Owner = entry): string {
  return text
    .replace(`"table":${JSON.stringify(entry.table)}`, () => `"table":${JSON.stringify(table)}`)
    .replace(`"fixed":"${entry.fixed}"`, `"fixed":"${fixed}"`);
}

/** Gives an entry's row. Values other than text stay the JSON that the line has, so that numbers are exact. */
function originalOf(each: EntryLine): Original {
  const [{ raw }, cells] = [each.entry, cellsOf(each)];
  if (!cells) return { raw: typeof raw === 'string' ? raw : (jsonMembers(each.text)?.get('record') ?? '') };
  const valueOf = (json: string): unknown =>
    json === 'null' || json.startsWith('"') ? JSON.parse(json) : new JsonText(json);
  return { record: Object.fromEntries(Array.from(cells, ([name, json]) => [name, valueOf(json)])) };
}
