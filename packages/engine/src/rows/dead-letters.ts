import { fieldsOf, piecesOf, take, textsOf, toRecords, toText } from '@rowmill/columns';
import type { Batch, DeadLetter } from '@rowmill/core';
import { JsonText, type Original, type Reading } from '@rowmill/core/advanced';
import type { Headers } from './headers.js';
import type { IssuedRow } from './row-issues.js';
import { READ } from './stages.js';

/** Makes the dead letters for some rows of a batch as it was read. */
export function lettersOf(
  about: Pick<DeadLetter, 'run' | 'table' | 'destination' | 'pipeline' | 'fixed'>,
  read: Batch,
  rejected: readonly IssuedRow[],
  reading: Reading,
  headers: Headers,
): DeadLetter[] {
  const rows = Uint32Array.from(rejected, ([row]) => row);
  const { origin } = read;
  const originals =
    origin?.rows.originals?.(rows.map((row) => origin.sourceIndex(row))) ??
    typedOriginals(read, rejected, rows, headers);
  // Here and wherever it is done for each bad row, a literal that starts with a spread and adds to it is avoided. It is
  // many times slower on Node 20, and leaves garbage that only a full collection frees.
  return rejected.map(([row, { stage, findings }], at) =>
    Object.assign(
      { stage: stage?.name ?? '', messages: findings, reading },
      about,
      origin?.place(row),
      originals[at],
    ),
  );
}

/** A cell that the source could not convert is null in its batch, and its text is with its finding. */
function typedOriginals(
  read: Batch,
  rejected: readonly IssuedRow[],
  rows: Uint32Array,
  headers: Headers,
): Original[] {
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
    const unread = findings.flatMap(({ column, value }) => {
      if (stage?.name !== READ.name || column === undefined || value === undefined) return [];
      // A finding has its column's declared name, and a record the source's.
      const name = headers.of(column) ?? column;
      return (record[name] ?? null) === null ? [[name, value] as const] : [];
    });
    return {
      record:
        inner.length + unread.length === 0
          ? record
          : Object.fromEntries<unknown>([...Object.entries(record), ...inner, ...unread]),
    };
  });
}
