import type { Schema } from 'apache-arrow';
import { fieldsOf, piecesOf, take, textsOf, toRecords, toText } from '@rowmill/columns';
import type { Batch, DeadLetter } from '@rowmill/core';
import { JsonText, type Original, type ReadingHints, type Rules } from '@rowmill/core/advanced';
import type { RowIssue } from './row-issues.js';
import { READ } from './stages.js';

/** A row's index in its batch as that was read, and what was said of it. */
export type IssuedRow = readonly [row: number, issue: RowIssue];

/** Makes the dead letters for some rows of a batch as it was read. */
export function lettersOf(
  about: Pick<DeadLetter, 'run' | 'table' | 'destination' | 'pipeline' | 'fixed'>,
  read: Batch,
  rejected: readonly IssuedRow[],
  rules?: Rules,
  schema = read.schema,
): DeadLetter[] {
  const rows = Uint32Array.from(rejected, ([row]) => row);
  const { origin } = read;
  const originals =
    origin?.rows.originals?.(rows.map((row) => origin.sourceIndex(row))) ??
    typedOriginals(read, rejected, rows);
  const reading = {
    schema,
    hints: rules ? { ...origin?.rows.hints, declared: declaredIn(schema, rules) } : origin?.rows.hints,
  };
  return rejected.map(([row, { stage, findings }], at) => ({
    ...about,
    stage: stage?.name ?? '',
    ...origin?.place(row),
    messages: findings,
    reading,
    ...originals[at],
  }));
}

/** Lists the declared name of each of a source's columns that has one. */
export function declaredIn({ fields }: Schema, rules: Rules): ReadingHints['declared'] {
  const matches = rules.match(fields.map(({ name }) => name));
  return matches.flatMap((match, index) =>
    match ? [[fields[index].name, match.name, match.isPercent === true] as const] : [],
  );
}

/** A cell that the source could not convert is null in its batch, and its text is with its finding. */
function typedOriginals(read: Batch, rejected: readonly IssuedRow[], rows: Uint32Array): Original[] {
  const { table } = take(read, rows);
  // A replay has no types for what is inside these, so they are kept as the JSON that a sink would get.
  const nested = fieldsOf(table.schema).flatMap((field, index) => {
    if (fieldsOf(field.type).length === 0) return [];
    return {
      name: field.name,
      texts: [...piecesOf(table, [index])].flatMap(({ columns }) => textsOf(toText(field, columns[0]))),
    };
  });
  return toRecords(table).map((record, at) => {
    const inner = nested.map(({ name, texts }) => [name, new JsonText(texts[at] ?? 'null')] as const);
    const [, { stage, findings }] = rejected[at];
    const unread = findings.flatMap(({ column, value }) =>
      stage?.name === READ.name && column !== undefined && value !== undefined
        ? [[column, value] as const]
        : [],
    );
    return { record: { ...record, ...Object.fromEntries<unknown>([...inner, ...unread]) } };
  });
}
