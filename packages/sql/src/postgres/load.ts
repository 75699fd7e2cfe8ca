import type { Client } from 'pg';
import { type Loader, type LoadPlan, quoteAll, quoteTable, type RowSet } from '../dialect.js';
import type { Session } from '../session.js';
import { upsertParts } from '../sink/staged-upsert.js';
import { bulkLines } from '../sink/wire-text.js';
import { sequences } from './catalog.js';
import { copyIn } from './copy.js';
import { quote } from './quote.js';

const STYLE = { hexPrefix: '\\x', isBare: false };
const DIALECT = { quote };

export async function openLoader(session: Session<Client>, plan: LoadPlan): Promise<Loader> {
  const target = quoteTable(DIALECT, plan.table);
  const copyInto = (table: string, sets: readonly RowSet[]) => {
    const sql = `copy ${table} (${quoteAll(DIALECT, plan.columns)}) from stdin (encoding 'UTF8')`;
    return session.guard(() => copyIn(session.connection, sql, bulkLines(sets, STYLE)));
  };
  const counters = (await sequences(session, plan.table)).filter(({ name }) =>
    plan.columns.some((column) => column.name === name),
  );
  const upsert = plan.key && (await openUpsert(session, plan));

  return {
    async load(sets) {
      await copyInto(upsert?.stage ?? target, sets);
      await upsert?.apply();
    },
    async loadResult(query) {
      await session.execute(
        `insert into ${upsert?.stage ?? target} (${quoteAll(DIALECT, plan.columns)}) overriding system value ${query}`,
      );
      await upsert?.apply();
    },
    async settle() {
      await session.execute('set constraints all immediate');
      for (const { name, sequence } of counters)
        await advance(session, sequence, `select max(${quote(name)}) from ${target}`);
    },
  };
}

async function openUpsert(session: Session<Client>, plan: LoadPlan) {
  const { stage, target, names, matches, updated, sameColumns, newRows } = upsertParts(DIALECT, plan);
  await session.execute(`create temporary table ${stage} as ${sameColumns}`);
  session.atClose(`drop table if exists pg_temp.${stage}`);
  // Keys that differ as text can still be equal to the server. They then fail here, and are loaded apart.
  await session.execute(`create unique index on ${stage} (${quoteAll(DIALECT, plan.key ?? [])})`);
  const sets = updated.map((name) => `${name} = s.${name}`).join(', ');
  const statements = [
    ...(sets ? [`update ${target} t set ${sets} from ${stage} s where ${matches}`] : []),
    `insert into ${target} (${names}) overriding system value ${newRows}`,
    `truncate ${stage}`,
  ];
  return { stage, apply: () => session.execute(statements.join('; ')) };
}

/** Loading ids doesn't move their sequence. It only ever goes forward, since others may have drawn from it. */
function advance(session: Session<Client>, sequence: string, highest: string): Promise<void> {
  const literal = session.connection.escapeLiteral(sequence);
  return session.execute(
    `select setval(${literal}, top) from (${highest}) loaded(top), ${sequence} where top > last_value or (top = last_value and not is_called)`,
  );
}
