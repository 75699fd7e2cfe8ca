import { comparableTexts } from '@rowmill/columns/internal';
import { type Finding, type Place, quoted, type Rejection } from '@rowmill/core';
import { Fate, type Fates, type Link, NO_ROW, type Side } from './cascade.js';
import { nameOfRelation } from './foreign-key.js';
import { NO_KEY } from './key-column.js';

const CODES: Partial<Record<Fate, string>> = {
  [Fate.Orphan]: 'CASCADE_ORPHAN_DROP',
  [Fate.Childless]: 'CASCADE_REQUIRED_CHILD_DROP',
  [Fate.PartlyLost]: 'CASCADE_PARTIAL_LOSS_DROP',
};

/**
 * Writes the message for a row that a foreign key dropped. It names the parent or child that caused the drop, and why
 * that row was lost.
 */
export class Verdicts {
  constructor(
    private readonly links: readonly Link[],
    private readonly isCascade: boolean,
    private readonly placeOf: (table: string, row: number) => Place | undefined,
    private readonly reasonOf: (table: string, row: number) => Finding | undefined,
  ) {}

  on(fates: Fates, row: number): Rejection | undefined {
    const code = CODES[fates.at(row)];
    if (!code) return undefined;
    const { link, names, text, cause, quotes } = this.#step(fates, row);
    const own = cause && this.#ownReason(...cause);
    return {
      code: this.isCascade ? code : 'FK_VIOLATION',
      column: names.join(', '),
      relation: nameOfRelation(link.relation),
      message: own ? `${text} ${own.text}` : `${text}`,
      quotes: [...quotes, ...(own?.quotes ?? [])],
    };
  }

  #ownReason(fates: Fates, row: number): { text: string; quotes: readonly string[] } {
    const fate = fates.at(row);
    if (fate === Fate.Filtered) return { text: 'was filtered out', quotes: [] };
    if (fate === Fate.Rejected) {
      const { code, column, message } = this.reasonOf(fates.table, row) as Finding;
      // A message that names no column may quote a value from any column, which `*` stands for.
      return {
        text: `was rejected with ${code}${column === undefined ? '' : ` in ${quoted(column)}`}: ${message}`,
        quotes: column?.split(', ') ?? ['*'],
      };
    }
    const { text, cause, quotes } = this.#step(fates, row);
    const end = cause && (cause[0].at(cause[1]) === Fate.Filtered ? ' was filtered out' : ' was lost');
    return { text: `was dropped, since ${text}${end ?? ''}`, quotes };
  }

  /**
   * Describes the direct cause of a drop. If `cause` is another row, the text ends with that row as its subject, and
   * the caller adds what happened to it.
   */
  #step(fates: Fates, row: number) {
    const fate = fates.at(row);
    const [index, causeRow] = fates.causeOf(row);
    const link = this.links[index];
    const { child, columns, table, references } = link.relation;
    const isOrphan = fate === Fate.Orphan;
    const [own, other]: Side[] = isOrphan ? [link.child, link.parent] : [link.parent, link.child];
    const key = own.keys.at(row);
    const values = key === NO_KEY ? [] : comparableTexts(own.keys.keys.wordsOf(key));
    const withKey = (isOrphan ? references : columns)
      .map((name, part) => `${name} ${key === NO_KEY ? 'null' : quoted(values[part])}`)
      .join(' and ');
    const [names, quotes] = [isOrphan ? columns : references, [...columns, ...references]];
    if (causeRow === NO_ROW)
      return {
        link,
        names,
        quotes,
        text: `${isOrphan ? table : child} has no row with ${withKey}`,
        cause: undefined,
      };

    const { file, line, row: number } = this.placeOf(other.fates.table, causeRow) ?? {};
    const where = line === undefined ? `row ${number}` : `line ${line}`;
    const who = isOrphan
      ? `its parent in ${table}`
      : fate === Fate.Childless
        ? `its last child in ${child}`
        : `one of its children in ${child}`;
    return {
      link,
      names,
      quotes,
      text: `${who} (${withKey}, ${where}${file ? ` of ${file}` : ''})`,
      cause: [other.fates, causeRow] as const,
    };
  }
}
