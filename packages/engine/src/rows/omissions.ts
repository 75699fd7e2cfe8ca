import { looseName, nearestName } from '@rowmill/columns/internal';
import { type DeadLetter, type Finding, type Problem, quoted, RowmillError } from '@rowmill/core';
import { isJsonText } from '@rowmill/core/advanced';

const LEFT_OUT = 'left out, since it may quote an omitted column';

/** The columns that `omit` names. Their values are kept out of a run's dead letters, messages and log. */
export class Omissions {
  /** Set once a name has been found to match no column. The messages so far may quote the column that was meant. */
  hasFailed = false;
  readonly #names: Map<string, string>;
  readonly #unmatched: Set<string>;
  readonly #columns = new Set<string>();
  readonly #unseenTables: Set<string>;

  /** @param tables The tables among whose columns every name must be found. */
  constructor(omit: readonly string[], tables: readonly string[]) {
    this.#names = new Map(omit.map((name) => [looseName(name), name]));
    this.#unmatched = new Set(tables.length > 0 ? this.#names.keys() : []);
    this.#unseenTables = new Set(tables);
  }

  get isEmpty(): boolean {
    return this.#names.size === 0;
  }

  /** The tables whose columns must still be seen, because some name has matched none so far. */
  get awaitedTables(): string[] {
    return this.#unmatched.size > 0 ? [...this.#unseenTables] : [];
  }

  /** Whether a column is omitted. So is `card_2`, which a repeated header makes of `card`. `*` stands for any column. */
  readonly has = (column?: string): boolean =>
    column !== undefined &&
    !this.isEmpty &&
    (column === '*' ||
      [column, column.replace(/_\d+$/, '')].some((name) => this.#names.has(looseName(name))));

  /** Takes a header and the declared name that it stands for. If `omit` names either, it holds for both. */
  equate(header: string, name: string): void {
    if (!this.has(header) && !this.has(name)) return;
    for (const each of [header, name]) if (!this.has(each)) this.#names.set(looseName(each), each);
  }

  /** Takes a table's columns, declared ones too. It fails if that was the last table, and a name has matched none. */
  see(table: string, columns: readonly string[]): void {
    if (!this.#unseenTables.delete(table) || this.#unmatched.size === 0) return;
    for (const column of columns) this.#unmatched.delete(looseName(column));
    for (const column of columns) this.#columns.add(column);
    const [unmatched] = this.#unmatched;
    if (this.#unseenTables.size > 0 || this.#unmatched.size === 0) return;

    this.hasFailed = true;
    const column = this.#names.get(unmatched) as string;
    const nearest = nearestName(column, this.#columns);
    const advice =
      nearest === undefined
        ? 'If only some files have it, declare it as optional.'
        : `Did you mean ${quoted(nearest)}?`;
    throw new RowmillError(
      'COLUMN_NOT_FOUND',
      `omit names ${quoted(column)}, which no source has. ${advice}`,
      { column },
    );
  }

  /** A message about some row's value, without its text if that is of an omitted column. */
  screen<Said extends Problem>(problem: Said, secrets: readonly string[] = []): Said {
    const { column, quotes = [], message, row, value, problem: words } = problem;
    const columns =
      column === undefined || row === undefined ? quotes : [column, ...column.split(', '), ...quotes];
    const isSecret =
      columns.some(this.has) ||
      secrets.some((secret) => [message, value, words].some((text) => text?.includes(secret)));
    if (!isSecret || message === LEFT_OUT) return problem;
    // Words for a screen stay if they were written apart from the message, and don't hold the value.
    const isSafe = (text?: string): text is string =>
      text !== undefined &&
      !message.includes(text) &&
      ![value, ...secrets].some((each) => each && text.includes(each));
    const screened = isSafe(words) ? words : 'This value is not accepted';
    return Object.assign({}, problem, {
      message: LEFT_OUT,
      value: undefined,
      problem: screened,
      hint: isSafe(problem.hint) ? problem.hint : undefined,
    });
  }

  /** A letter without the omitted columns, and without any message that may quote one under another name. */
  redact(letter: DeadLetter): DeadLetter {
    if (this.isEmpty) return letter;
    const cells = Object.entries('record' in letter ? letter.record : {});
    const omitted = cells.filter(([column]) => this.has(column));
    const secrets = omitted
      .filter(([, value]) => value !== null && value !== '')
      .map(([, value]) => quoted(isJsonText(value) ? value.jsonText : String(value)).slice(1, -1));
    const messages = letter.messages.map((finding): Finding => {
      const { message, problem, hint, value } = this.screen({ row: 0, ...finding }, secrets);
      return Object.assign({}, finding, { message, problem, hint, value });
    });
    // A row that could not be split has no columns to leave out, so its text goes whole.
    if (!('record' in letter)) return Object.assign({}, letter, { messages, raw: '', omitted: [] });
    const record = Object.fromEntries(cells.filter(([column]) => !this.has(column)));
    const empty = omitted.filter(([, value]) => value === null || value === '').map(([column]) => column);
    const changes = { messages, record, omitted: omitted.map(([column]) => column) };
    return Object.assign({}, letter, changes, empty.length > 0 ? { omittedEmpty: empty } : undefined);
  }
}
