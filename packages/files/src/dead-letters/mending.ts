import { hash } from 'node:crypto';
import { appendFile, readFile } from 'node:fs/promises';
import { jsonMembers } from '@rowmill/columns/text';
import type { DeadLetter } from '@rowmill/core';
import { JsonText, type Mending, type Original, type Reading } from '@rowmill/core/advanced';
import { unlessMissing, whileReading, whileWriting } from '../errors.js';
import { entriesOf, type EntryLine, isOf, type TableName } from './entries.js';
import { readingOfEntry } from './reading.js';
import { rewrite, versionOf } from './rewrite.js';

/** Starts each line of the list of loaded rows, and is the version of its format. */
const VERSION = '1';

const refOf = ({ entry }: EntryLine) => entry.ref ?? hash('sha256', entry.id).slice(0, 14);

/** One table's entries in a dead letter's file. The rows that mended files have loaded are listed in a file beside it. */
export class FileMending implements Mending {
  constructor(
    private readonly file: { absolute: string; name: string },
    private readonly table: TableName,
  ) {}

  async *letters(): AsyncGenerator<DeadLetter> {
    const readings = new Map<string | undefined, Reading>();
    for await (const each of this.#entries()) {
      if (!isOf(this.table, each)) continue;
      const {
        run,
        table,
        file,
        line,
        row,
        stage = '',
        messages = [],
        omitted,
        omitted_empty,
        read_as,
      } = each.entry;
      const reading = readings.get(read_as) ?? readingOfEntry(each, this.file.name);
      readings.set(read_as, reading);
      yield {
        ...{ run, table, destination: this.table.destination, file, line, row, stage, messages, reading },
        ...{ omitted, omittedEmpty: omitted_empty, ref: refOf(each), ...originalOf(each) },
      };
    }
  }

  async loaded(): Promise<ReadonlySet<string>> {
    const text = await whileReading(this.file.name, unlessMissing(readFile(this.#list, 'utf8')));
    const start = `${VERSION} ${this.table.destination} `;
    const lines = text?.split('\n').filter((line) => line.startsWith(start)) ?? [];
    const refs = new Set(lines.map((line) => line.slice(start.length)));
    if (refs.size > 0) for await (const each of this.#entries()) refs.delete(refOf(each));
    return refs;
  }

  async finish(loaded: ReadonlySet<string>, failed: ReadonlySet<string>): Promise<void> {
    const version = await versionOf(this.file.absolute);
    const gone = new Set<number>();
    const latest = new Map<string, number>();
    // A lone table is named after its file, so a row that is rejected again gets back the name that it first had.
    const names = new Map<string, string>();
    for await (const each of this.#entries()) {
      const ref = refOf(each);
      const obsolete = loaded.has(ref) ? each.line : latest.get(ref);
      if (obsolete !== undefined) gone.add(obsolete);
      if (!failed.has(ref)) continue;
      latest.set(ref, each.line);
      if (!names.has(ref)) names.set(ref, each.entry.table);
    }
    if (gone.size > 0)
      await rewrite(this.file, version, (each) =>
        gone.has(each.line) ? undefined : inTable(each, names.get(refOf(each))),
      );
    if (loaded.size === 0) return;
    const lines = Array.from(loaded, (ref) => `${VERSION} ${this.table.destination} ${ref}\n`);
    await whileWriting(this.file.name, appendFile(this.#list, lines.join(''), { mode: 0o600, flush: true }));
  }

  get #list(): string {
    return `${this.file.absolute}.loaded`;
  }

  /** Yields the entries for the table's destination, whatever the table was called when it had another file. */
  async *#entries(): AsyncGenerator<EntryLine> {
    const { destination } = this.table;
    for await (const each of entriesOf(this.file.absolute, this.file.name))
      if ((each.entry.destination ?? destination) === destination) yield each;
  }
}

function inTable({ entry, text }: EntryLine, table = entry.table): string {
  return text.replace(`"table":${JSON.stringify(entry.table)}`, () => `"table":${JSON.stringify(table)}`);
}

/** Gives an entry's row. Values other than text stay the JSON that the line has, so that numbers are exact. */
function originalOf({ entry, text }: EntryLine): Original {
  const record = jsonMembers(text)?.get('record');
  const cells = record === undefined ? undefined : jsonMembers(record);
  if (!cells) return { raw: typeof entry.raw === 'string' ? entry.raw : (record ?? '') };
  const valueOf = (json: string): unknown =>
    json === 'null' || json.startsWith('"') ? JSON.parse(json) : new JsonText(json);
  return { record: Object.fromEntries(Array.from(cells, ([name, json]) => [name, valueOf(json)])) };
}
