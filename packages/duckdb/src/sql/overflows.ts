// A float that overflows becomes an infinity, and DuckDB has no setting to make that an error. A comparison, a cast to
// text or a division by it would then hide it. So the plan's types show where that can happen, and only those parts of
// a statement get a check. A statement without any keeps its text.
import { DuckDbError, literal } from '../session.js';
import { parseExpression, sqlOf, sqlOfQuery, type Statement } from './parse.js';
import { calledBy, isFloat, isFloatOfExact, placeOf, type Plan, type PlanNode, typeOf } from './plan.js';
import { mapChildren, nodesOf, type SyntaxNode } from './syntax-tree.js';

/** What to say when a check fails. */
export const OVERFLOW = 'a float on the way to the result is not a finite number';

const ARITHMETIC = /^([-+*]|\/\/?|add|subtract|multiply|divide|sum|avg|mean)$/;
const GROWS =
  /^(\*\*|\^|<[-=]>|pow(er)?|exp|sinh|cosh|cot|l?gamma|degrees|f(sum|avg)|sem|corr|skewness|(array_|list_)?(aggr|aggregate|reduce))$|kahan|product|distance|similarity|stddev|^(co)?var|^regr_|^kurtosis/;
/** These give an infinity or a NaN for one, so a check after them does as well as one before. */
const PASSES_ON = /^([-+*]|abs|round|floor|ceil(ing)?|trunc|sqrt|ln)$/;
const TESTS = /^is(finite|inf|nan)$/;
/** Arithmetic on so many numbers of 38 digits stays far below the largest double. */
const MOST_SAFE_OPERANDS = 4;
/** The row of a check's operands. */
const ROW = 'rowmill_checked';

/**
 * Gives an expression that fails where a float overflows within it. The caller checks its result.
 * @param plan That of a query which selects only this expression.
 * @param excuse The condition that the row has brought an infinity or a NaN along.
 */
export async function checkedExpression(statement: Statement, plan: Plan, excuse: string): Promise<string> {
  const result = plan.bound.find((node) => node.expressions)?.expressions?.[0];
  const tree = await withChecks(statement, plan, excuse, result);
  return tree ? `(${await sqlOf(tree)})` : statement.sql;
}

/** Gives a query that fails where a float overflows, for tables that have no infinity or NaN. */
export async function checkedQuery(statement: Statement, plan: Plan): Promise<string> {
  const tree = await withChecks(statement, plan, 'false');
  return tree ? sqlOfQuery(tree) : statement.sql;
}

/** Whether an error is that of a check. */
export function isOverflow(error: unknown): boolean {
  return error instanceof DuckDbError && error.message.includes(`string ${literal(OVERFLOW)} to`);
}

async function withChecks(statement: Statement, plan: Plan, excuse: string, result?: PlanNode) {
  const passedOn = new Set([result, ...plan.bound.flatMap(operandsPassedOn)]);
  const suspects = plan.bound.filter((node) => !passedOn.has(node) && mayOverflow(node));
  const places = new Set(suspects.map(placeOf));
  // The plan gives an aggregate or a window no place.
  const names = new Set(suspects.filter((node) => !node.query_location_length).map(calledBy));
  const isSuspect = (node: PlanNode) =>
    (Boolean(node.query_location_length) && places.has(placeOf(node))) ||
    names.has(node.function_name?.toLowerCase() ?? 'cast');
  // The plan's text has the parameters' values spelled out, so its places are not the statement's.
  const calls = nodesOf(statement.tree).filter(isCall);
  const found = plan.written.filter(isCall).flatMap((node, at) => (isSuspect(node) ? calls[at] : []));
  if (found.length === 0) return undefined;

  // Parts that are spelled alike must stay alike, for GROUP BY to match them.
  const shapes = new Set(found.map(shapeOf));
  const [ofCall, ofText] = await Promise.all([
    checkOf('$value', `not isfinite(try_cast(${ROW}[1] as double)) and not (${excuse})`),
    checkOf(
      '$value, $text',
      `isinf(try_cast(${ROW}[1] as double)) and regexp_matches(${ROW}[2]::varchar, '[0-9]')`,
    ),
  ]);
  /** The columns that have a check and no alias, each as it now is and as it was written. */
  const unnamed: [SyntaxNode, SyntaxNode][] = [];
  const columns = new Set(nodesOf(statement.tree).flatMap((node) => node.select_list ?? []));
  // A pivot takes nothing but aggregates, and FROM nothing but a table's function.
  const fixed = new Set(nodesOf(statement.tree).flatMap((node) => [node.aggregates, node.function]));
  let checks = 0;
  const rewrite = (node: SyntaxNode): SyntaxNode => {
    if (fixed.has(node) || TESTS.test(node.function_name?.toLowerCase() ?? '')) return node;
    const before = checks;
    let copy = mapChildren(node, rewrite);
    if (isCall(node) && shapes.has(shapeOf(node))) {
      const parts = { value: { ...copy, alias: undefined }, text: node.child };
      const check = filled(node.child ? ofText : ofCall, parts);
      const lenient = { class: 'OPERATOR', type: 'OPERATOR_TRY', children: [check] };
      copy = { ...(node.try_cast ? lenient : check), alias: node.alias };
      checks++;
    }
    const isNamed = () => node.alias ?? nodesOf(node).some((each) => each.class === 'STAR');
    if (checks > before && columns.has(node) && !isNamed()) unnamed.push([copy, node]);
    return copy;
  };
  const tree = rewrite(statement.tree);
  for (const [column, written] of unnamed) Object.assign(column, { alias: await sqlOf(written) });
  return tree;
}

/**
 * Gives the template of a check, which passes on its first operand. The lambda lets it spell each operand once. Otherwise
 * a statement would double in size with each check within another, and with each use of a checked column's alias.
 */
async function checkOf(operands: string, isBad: string): Promise<SyntaxNode> {
  // A failing cast stands in for error(), which try() refuses.
  const passes = `case when ${isBad} then concat(${literal(OVERFLOW)})::boolean else true end`;
  const sql = `list_transform([row(${operands})], lambda ${ROW}: case when (${passes}) then ${ROW}[1] end)[1]`;
  return (await parseExpression(sql, '', { value: null, text: null })).tree;
}

function mayOverflow(node: PlanNode): boolean {
  if (!isFloat(node)) return false;
  const [name, first] = [calledBy(node), node.children?.[0]];
  if (node.type === 'OPERATOR_CAST') return first?.return_type?.id === 'VARCHAR';
  if (ARITHMETIC.test(name)) return exactOperandsOf(node) > MOST_SAFE_OPERANDS;
  return GROWS.test(name) || operandsPassedOn(node).some(mayOverflow);
}

/** Counts the integers and decimals that some arithmetic is made of. It is infinite if any operand is a float. */
function exactOperandsOf(node: PlanNode): number {
  if (isFloatOfExact(node) || !isFloat(node)) return 1;
  if (!ARITHMETIC.test(calledBy(node)) || typeOf(node)?.id !== 'DOUBLE') return Infinity;
  return (node.children ?? []).reduce((sum, child) => sum + exactOperandsOf(child), 0);
}

function operandsPassedOn(node: PlanNode): readonly PlanNode[] {
  const [name, operands = []] = [isFloat(node) ? calledBy(node) : '', node.children];
  return PASSES_ON.test(name) ? operands : name === '/' ? operands.slice(0, 1) : [];
}

function isCall(node: SyntaxNode): boolean {
  return node.function_name !== undefined || node.class === 'CAST';
}

function shapeOf(node: SyntaxNode): string {
  return JSON.stringify({ ...node, alias: undefined }, (key, value: unknown) =>
    key.startsWith('query_location') ? undefined : value,
  ).toLowerCase();
}

function filled(template: SyntaxNode, parts: Record<string, SyntaxNode | undefined>): SyntaxNode {
  return parts[template.identifier ?? ''] ?? mapChildren(template, (child) => filled(child, parts));
}
