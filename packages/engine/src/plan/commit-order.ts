// Once a table's cursor is saved, no run gives its rows again. A table that is made from it must therefore commit at
// the same stroke, or else commit first and take the same rows twice without harm, as an upsert does.
import { quoted } from '@rowmill/core';
import { orderTables, withInputs } from './order.js';
import type { TablePlan } from './plan.js';
import { refusal } from './refusals.js';

const keyOf = ({ output }: TablePlan) => output?.sink.transactionKey;

/**
 * Gives the keys of the tables' transactions, in the order in which they must commit. If there is no such order,
 * `stuck` names a table whose transaction must go both before and after another.
 */
export function commitOrder(tables: readonly TablePlan[]): { keys: object[]; stuck?: string } {
  const nameOf = new Map(tables.toReversed().map((table) => [keyOf(table), table.name]));
  const waits = tables.filter(keyOf).flatMap((table) =>
    cursorsBefore(tables, table)
      .filter((input) => keyOf(input) !== keyOf(table))
      .map((input) => ({ later: nameOf.get(keyOf(input)), first: nameOf.get(keyOf(table)) as string })),
  );
  const keys = new Map(
    [...new Set(tables.flatMap((table) => keyOf(table) ?? []))].map((key) => [
      nameOf.get(key) as string,
      key,
    ]),
  );
  const { order, circle } = orderTables([...keys.keys()], (name) =>
    waits.filter(({ later }) => later === name).map(({ first }) => first),
  );
  return { keys: order.map((name) => keys.get(name) as object), stuck: circle?.[0] };
}

/** Refuses a table in which a kill between two commits would repeat or leave out rows. */
export function refuseSplitCommits(tables: readonly TablePlan[]): void {
  for (const table of tables) {
    const problem = keyOf(table) ? problemInDatabase(tables, table) : problemInFiles(tables, table);
    if (problem) throw refusal(problem, table.name);
  }
  const { stuck } = commitOrder(tables);
  if (stuck !== undefined)
    throw refusal(
      "two databases each get rows that are made from the other's new ones, so a kill between their commits could leave some out. Load each direction in a pipeline of its own.",
      stuck,
    );
}

function problemInDatabase(tables: readonly TablePlan[], table: TablePlan): string | undefined {
  const apart = cursorsBefore(tables, table).find((input) => keyOf(input) !== keyOf(table));
  if (!apart || table.sinkMode === 'upsert') return undefined;
  const remedies = [
    ...(table.source.passesRows ? ['Give its sink mode: upsert, or write'] : ['Write']),
    keyOf(apart) ? `it to the database of ${quoted(apart.name)} or to a folder.` : 'it to a folder.',
  ];
  return `this table's database can't commit together with ${quoted(apart.name)}, which it is made from, so a kill between the two could repeat or leave out rows. ${remedies.join(' ')}`;
}

function problemInFiles(tables: readonly TablePlan[], table: TablePlan): string | undefined {
  if (!table.output?.committer) return undefined;
  const [first, ...others] = decidingCursors(tables, table);
  const apart = others.find((other) => (keyOf(other) ?? other) !== (keyOf(first) ?? first));
  return (
    apart &&
    `this table is made from ${quoted(first.name)} and ${quoted(apart.name)}, which can't commit together, so a kill between the two could repeat rows. Write both to one database, or load this table in a pipeline of its own.`
  );
}

/** The tables that a table is made from, directly or not, and that save a cursor. */
function cursorsBefore(tables: readonly TablePlan[], { name, madeFrom = [] }: TablePlan): TablePlan[] {
  if (madeFrom.length === 0) return [];
  const inputs = withInputs(tables, name);
  return tables.filter((input) => input.name !== name && inputs.has(input.name) && input.state);
}

/** The tables with whose cursors a table's files are published. Files in between are published at that same stroke. */
function decidingCursors(tables: readonly TablePlan[], { madeFrom = [] }: TablePlan): TablePlan[] {
  return tables
    .filter(({ name }) => madeFrom.includes(name))
    .flatMap((input) => {
      const before = cursorsBefore(tables, input);
      return input.state && (keyOf(input) || before.length === 0)
        ? [input, ...before]
        : decidingCursors(tables, input);
    });
}
