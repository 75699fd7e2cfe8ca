// A file of rows to fix has only a few of its original's rows, and comes back through a spreadsheet, perhaps to another
// machine. Each row's problems therefore end in a note of what reading the row again needs.
import { hash } from 'node:crypto';
import type { Schema } from 'apache-arrow';

/** The last column of a file of rows to fix. A run knows a mended file by it. */
export const PROBLEMS_COLUMN = 'rowmill_problems';

/** What a note says of one column. The first three facts are the same in all the rows of a file. */
export interface ColumnNote {
  /** The name of the type that the column was given, if it was not declared, or `json`. */
  type?: string;
  /** The column's spelling, as `spellingText` writes it. */
  spelling?: string;
  currency?: string;
  /** The row's value, if it is text that a spreadsheet would take for a number and change. */
  digits?: string;
  /** Whether `omit` cut a value here, or found none to cut. */
  omit?: 'cut' | 'empty';
}

export interface RowNote {
  /** Names the row's dead letter. */
  readonly ref: string;
  /** The end of the id of the run that rejected the row, if an upsert may let the row overwrite another. */
  readonly run?: string;
  /** Whether the row could not be split into columns, so that all its text is in the first. */
  readonly isRaw?: boolean;
  /** By `columnKey`, so that the columns may be moved. */
  readonly columns: ReadonlyMap<string, ColumnNote>;
}

const FACTS = { t: 'type', s: 'spelling', c: 'currency', d: 'digits', o: 'omit' } as const;
const NOTE = /\[ref1 (\w+)((?: [^\s[\]]+)*)\][^[]*$/;

export function hasProblemsColumn({ fields }: Schema): boolean {
  return fields.some(({ name }) => name === PROBLEMS_COLUMN);
}

/** Returns the few characters that stand for a column in a note. */
export function columnKey(name: string): string {
  return hash('sha256', name, 'base64url').slice(0, 4);
}

/** Writes a note such as `[ref1 5c0f81d2a7b394 t:string=Xk2f.b0Qa s:,=Jq7c]`. The 1 is the version of its format. */
export function noteText({ ref, run, isRaw, columns }: RowNote): string {
  const keysByFact = new Map<string, string[]>();
  for (const [letter, fact] of Object.entries(FACTS)) {
    for (const [key, note] of columns) {
      const said = note[fact] && `${letter}:${note[fact].replaceAll(' ', '_')}`;
      if (said && !keysByFact.get(said)?.push(key)) keysByFact.set(said, [key]);
    }
  }
  const facts = Array.from(keysByFact, ([said, keys]) => `${said}=${keys.join('.')}`);
  return `[${['ref1', ref, run && `@${run}`, isRaw && 'raw', ...facts].filter(Boolean).join(' ')}]`;
}

/** Reads the note at the end of a row's problems. It returns undefined if someone has removed it. */
export function noteIn(problems: string | null | undefined): RowNote | undefined {
  const found = NOTE.exec(problems?.slice(Math.max(problems.lastIndexOf('[ref1 '), 0)) ?? '');
  if (!found) return undefined;
  const items = found[2].split(' ');
  const columns = new Map<string, ColumnNote>();
  for (const item of items) {
    const [, letter, said = '', keys] = (/^([tscdo]):(.+)=(.+)$/.exec(item) ?? []) as (string | undefined)[];
    for (const key of keys?.split('.') ?? [])
      columns.set(key, {
        ...columns.get(key),
        [FACTS[letter as keyof typeof FACTS]]: said.replaceAll('_', ' '),
      });
  }
  const run = items.find((item) => item.startsWith('@'))?.slice(1);
  return { ref: found[1], run, isRaw: items.includes('raw'), columns };
}
