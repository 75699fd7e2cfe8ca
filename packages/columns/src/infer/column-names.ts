import { type Problem, quoted } from '@rowmill/core';
import { gatherEvidence } from '../text/decode.js';
import { gridOf } from '../text/text-grid.js';
import { type CellKind, type ColumnEvidence, countOf, NUMBER_KINDS } from './evidence.js';
import { VALUE_KINDS } from './infer-field.js';

export type Header = readonly (string | null)[];

const TYPED_KINDS: readonly (readonly CellKind[])[] = [
  NUMBER_KINDS,
  ['boolean'],
  ['date', 'timestamp', 'timestamptz'],
];

/** One name for each column from several rows. An upper name also covers the columns after it, as a merged cell does. */
export function joinHeaderRows(rows: readonly Header[]): Header {
  const width = Math.max(...rows.map(({ length }) => length));
  let before: (string | null | undefined)[] = [];
  return Array.from({ length: width }, (_, column) => {
    const own = rows.map((row) => row[column]);
    const top = own.findIndex(Boolean);
    const isCovered = top > 0 && Boolean(before[top]);
    before = own.map((part, level) => (isCovered && level < top ? before[level] : part));
    return before.filter(Boolean).join(' ') || null;
  });
}

/** Gives every column a name of its own. A name that the header has always goes to its first holder. */
export function nameColumns(header: Header, count: number, warn: (problem: Problem) => void): string[] {
  const taken = new Set(header);
  const used = new Set<string>();
  const nextSuffix = new Map<string, number>();
  const unused = (stem: string) => {
    let suffix = nextSuffix.get(stem) ?? 2;
    while (taken.has(`${stem}_${suffix}`)) suffix++;
    nextSuffix.set(stem, suffix + 1);
    return `${stem}_${suffix}`;
  };

  return Array.from({ length: count }, (_, index) => {
    const given = header[index];
    const wanted = given || `column_${index + 1}`;
    const name = (given ? used : taken).has(wanted) ? unused(wanted) : wanted;
    if (given && name !== given) {
      const message = `column ${index + 1} repeats the name ${quoted(given)}, so it is called ${quoted(name)}`;
      warn({ code: 'DUPLICATE_HEADER', column: name, message });
    }
    taken.add(name);
    used.add(name);
    return name;
  });
}

/** A warning if the values suggest that the header is a row of data, or that the row below it is part of it. */
export function doubtAboutHeader(header: Header, columns: readonly ColumnEvidence[]): Problem | undefined {
  const typed = columns.flatMap((evidence, index) => {
    const words = (evidence.strings ?? evidence).kinds.text;
    const total =
      countOf(evidence, VALUE_KINDS) + (evidence.strings ? countOf(evidence.strings, VALUE_KINDS) : 0);
    const odd = words?.count === 1 && words.first.row === 1 && total > 2 ? 1 : 0;
    const kinds = TYPED_KINDS.find((each) => total > 0 && countOf(evidence, each) === total - odd);
    return kinds ? [{ name: header[index], kinds, startsWithWord: odd === 1 }] : [];
  });
  if (
    header.length > 0 &&
    typed.filter(({ startsWithWord }) => startsWithWord).length > Math.max(typed.length / 2, 1)
  ) {
    const message =
      'the row below the header has words where the others have numbers or dates. If it is part of the header, set header_rows.';
    return { code: 'AMBIGUOUS_VALUE', message };
  }
  const areValues = typed.flatMap(({ name, kinds, startsWithWord }) =>
    name && !startsWithWord
      ? countOf(gatherEvidence(gridOf([name]), {}, () => ({ row: 0 }))[0], kinds) > 0
      : [],
  );
  if (areValues.length === 0 || !areValues.every(Boolean)) return undefined;
  const message =
    'the first row looks like the rows below it, but was used as the header. If it is data, set header: false.';
  return { code: 'HEADER_LOOKS_LIKE_DATA', message };
}

export const HEADER_NOT_FOUND: Problem = {
  code: 'AMBIGUOUS_VALUE',
  message:
    'the table is wider than what is above it, which may be a title or a header. Set skip_rows to the number of lines above the header, even if that is 0.',
};
