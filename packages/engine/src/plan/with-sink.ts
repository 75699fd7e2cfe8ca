import { quoted, type Sink } from '@rowmill/core';
import type { Definition } from '../options.js';
import { refusal } from './refusals.js';

/** Gives a sink to the table whose rows a loop takes: the named one, or else the only one that has none. */
export function withSink({ tables, settings }: Definition, sink: Sink, name?: string): Definition {
  const free = [...tables.keys()].filter((each) => tables.size === 1 || !tables.get(each)?.sink);
  const chosen = name ?? (free.length === 1 ? free[0] : undefined);
  if (chosen === undefined) throw refusal('say which table the rows are of, as in rows({ table })');
  const table = tables.get(chosen);
  if (!table) throw refusal(`there is no table ${quoted(chosen)}`);
  if (table.sink)
    throw refusal("rows() and batches() take the place of a table's sink, so leave that out", chosen);
  return { tables: new Map(tables).set(chosen, { ...table, sink }), settings };
}
