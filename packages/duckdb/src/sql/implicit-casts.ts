// DuckDB adds casts of its own where two types meet, and they round. Only its plan shows them.
import { textsOf } from '@rowmill/columns';
import { type Finding, quoted, RowmillError } from '@rowmill/core';
import type { Parameters } from '../options.js';
import type { Session } from '../session.js';
import { columnsOf } from '../values/results.js';
import { withValues } from './parse.js';
import { nodesOf, type SyntaxNode } from './syntax-tree.js';

interface PlanType {
  readonly id: string;
  readonly type_info?: { readonly scale?: number };
}

/** A node of the plan that `json_serialize_plan` gives, with the members that are read here. */
interface PlanNode extends SyntaxNode {
  readonly query_location?: number;
  readonly query_location_length?: number;
  readonly children?: readonly PlanNode[];
  readonly return_type?: PlanType;
  readonly value?: { readonly type: PlanType; readonly value?: unknown };
}

const placeOf = (node: PlanNode) => `${node.query_location} ${node.query_location_length}`;
const scaleOf = ({ type_info }: PlanType) => type_info?.scale ?? 0;

/**
 * Fails with `DTYPE_MISMATCH` if a cast that the user didn't write would round a decimal or a quoted value. Gives a
 * warning if one would round nanoseconds, which most of DuckDB's functions do.
 * @param query A query that DuckDB can bind in this session.
 */
export async function checkImplicitCasts(
  session: Session,
  query: string,
  parameters: Parameters,
  title: string,
): Promise<Finding | undefined> {
  let warning: Finding | undefined;
  for (const { to, child } of await implicitCastsOf(session, withValues(query, parameters))) {
    const from = child.return_type ?? child.value?.type;
    const value = child.value?.value;
    if (from?.id === 'VARCHAR' && typeof value === 'string' && losesText(value, to)) {
      const message = `${title} has the text ${quoted(value)}, which DuckDB would change to fit the ${to.id} beside it. Cast it to a type that holds it, as with ::decimal(18,4) or ::timestamptz.`;
      throw new RowmillError('DTYPE_MISMATCH', message);
    }
    if (from?.id === 'DECIMAL' && to.id === 'DECIMAL' && losesPlaces(value, scaleOf(from) - scaleOf(to))) {
      const message = `${title} mixes decimals that need over 38 digits together, so DuckDB would round ${scaleOf(from)} places to ${scaleOf(to)}. Cast the wider one, as with ::decimal(38,${scaleOf(from)}).`;
      throw new RowmillError('DTYPE_MISMATCH', message);
    }
    if (/^TIME.*_NS$/.test(from?.id ?? '') && /^TIME(?!.*_NS$)/.test(to.id)) {
      const message = `${title} uses nanoseconds where DuckDB rounds them to microseconds. If that will do, cast them, as with ::timestamp.`;
      warning = { severity: 'warning', code: 'NANOSECONDS_ROUNDED', message };
    }
  }
  return warning;
}

async function implicitCastsOf(session: Session, sql: string): Promise<{ to: PlanType; child: PlanNode }[]> {
  const terse = '$sql::varchar, skip_null := true, skip_empty := true';
  const [syntax, plan] = await session.select(
    `select json_serialize_sql(${terse}), json_serialize_plan(${terse}, optimize := false)`,
    { sql },
    (result) =>
      columnsOf(result).columns.map((data): PlanNode[] => nodesOf(treeIn(textsOf(data)[0] as string))),
  );
  const written = new Set(syntax.filter((node) => node.class === 'CAST').map(placeOf));
  return plan.flatMap((node) => {
    const [to, child] = [node.return_type, node.children?.[0]];
    if (node.type !== 'OPERATOR_CAST' || !to || !child) return [];
    // An implicit cast has the place of its operand, even where that is a written cast.
    return written.has(placeOf(node)) && placeOf(node) !== placeOf(child) ? [] : { to, child };
  });
}

/** DuckDB writes an infinite constant as a bare word, which JSON lacks. */
function treeIn(json: string): PlanNode {
  return JSON.parse(json.replace(/(?<!\\)":-?(Infinity|NaN)/g, '":0')) as PlanNode;
}

/** @param digits The digits of a constant, as an integer. */
function losesPlaces(digits: unknown, places: number): boolean {
  return places > 0 && !(Number.isSafeInteger(digits) && (digits as number) % 10 ** places === 0);
}

function losesText(text: string, to: PlanType): boolean {
  if (to.id === 'DATE') return /[ T](?=\d+:)[\d:.]*[1-9]/.test(text);
  if (to.id === 'TIMESTAMP' && /:[\d.]+ ?[+-][\d:]*[1-9]/.test(text)) return true;
  if (/^TIME(?!.*_NS$)/.test(to.id)) return /\.\d{6,}[1-9]/.test(text);
  const number = /^\s*[+-]?(\d*)\.?(\d*)(?:e([+-]?\d+))?\s*$/i.exec(text);
  if (!number || !/INT(EGER)?$|^DECIMAL$/.test(to.id)) return false;
  const [, whole, fraction, exponent = 0] = number;
  const kept = whole.length + Number(exponent) + scaleOf(to);
  return /[1-9]/.test((whole + fraction).slice(Math.max(kept, 0)));
}
