import { textsOf } from '@rowmill/columns';
import type { Parameters } from '../options.js';
import type { Session } from '../session.js';
import { columnsOf } from '../values/results.js';
import { withValues } from './parse.js';
import { nodesOf, type SyntaxNode } from './syntax-tree.js';

export interface PlanType {
  readonly id: string;
  readonly type_info?: { readonly scale?: number };
}

/** A node of the plan that `json_serialize_plan` gives, with the members that are read here. */
export interface PlanNode extends SyntaxNode {
  readonly query_location?: number;
  readonly query_location_length?: number;
  readonly children?: readonly PlanNode[];
  readonly expressions?: readonly PlanNode[];
  readonly qname?: { readonly path: readonly string[] };
  readonly return_type?: PlanType;
  readonly value?: { readonly type: PlanType; readonly value?: unknown };
}

/** All the nodes of a query as it is written, and as DuckDB has bound it. Only the second have types. */
export interface Plan {
  readonly written: readonly PlanNode[];
  readonly bound: readonly PlanNode[];
}

/** @param query A query that DuckDB can bind in this session. */
export async function planOf(session: Session, query: string, parameters: Parameters): Promise<Plan> {
  const terse = '$sql::varchar, skip_null := true, skip_empty := true';
  const [written, bound] = await session.select(
    `select json_serialize_sql(${terse}), json_serialize_plan(${terse}, optimize := false)`,
    { sql: withValues(query, parameters) },
    (result) => columnsOf(result).columns.map((data) => nodesOf(treeIn(textsOf(data)[0] as string))),
  );
  return { written, bound };
}

/** Gives a node's place in the query, which a bound node shares with the written one that it came from. */
export function placeOf(node: PlanNode): string {
  return `${node.query_location} ${node.query_location_length}`;
}

export function typeOf(node: PlanNode): PlanType | undefined {
  return node.return_type ?? node.value?.type;
}

/** Gives the name of the function or operator that a bound node calls, or an empty text. */
export function calledBy(node: PlanNode): string {
  return node.qname?.path.at(-1) ?? '';
}

export function isFloat(node: PlanNode): boolean {
  return /^(DOUBLE|FLOAT)$/.test(typeOf(node)?.id ?? '');
}

/** Whether a bound node makes a float of an integer or a decimal. */
export function isFloatOfExact(node: PlanNode): boolean {
  const from = node.type === 'OPERATOR_CAST' && node.children && typeOf(node.children[0]);
  return isFloat(node) && /INT(EGER)?$|^DECIMAL$|^BIGNUM$/.test(from ? from.id : '');
}

/** DuckDB writes an infinite constant as a bare word, which JSON lacks. */
function treeIn(json: string): PlanNode {
  return JSON.parse(json.replace(/(?<!\\)":-?(Infinity|NaN)/gi, '":0')) as PlanNode;
}
