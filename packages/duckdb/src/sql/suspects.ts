import { type Statement, sqlOf } from './parse.js';
import { childrenOf, namesIn, type SyntaxNode } from './syntax-tree.js';

const DIVISIONS = ['/', '//', '%'];
const MOST_SUSPICIONS = 8;

/**
 * Gives conditions for the rows on which an expression is likely to fail: a divisor of zero, or text that isn't what it
 * is read as. try() goes row by row through any 2,048 rows with one failure, which is fifty times slower, so such
 * rows are best tried apart. The conditions affect only the speed.
 */
export async function suspicionsOf({ tree }: Statement): Promise<string[]> {
  const conditions: string[] = [];
  for (const node of innerFirst(tree)) {
    if (conditions.length === MOST_SUSPICIONS) break;
    const divisor = DIVISIONS.includes(node.function_name ?? '')
      ? node.arguments?.[1]?.expression
      : undefined;
    const lenient = lenientFormOf(node);
    if (divisor && namesIn(divisor).length > 0) conditions.push(`(${await sqlOf(divisor)}) = 0`);
    if (lenient && namesIn(lenient.given).length > 0)
      conditions.push(
        `(${await sqlOf(lenient.given)}) is not null and (${await sqlOf(lenient.node)}) is null`,
      );
  }
  return conditions;
}

/** For a conversion, gives its operand and the form of it that makes a null where it would fail. */
function lenientFormOf(node: SyntaxNode): { given: SyntaxNode; node: SyntaxNode } | undefined {
  if (node.class === 'CAST' && node.child && !node.try_cast)
    return { given: node.child, node: { ...node, try_cast: true } };
  if (node.function_name !== 'strptime' || !node.arguments?.length) return undefined;
  const name = { function_name: 'try_strptime', qualified_name: { path: ['try_strptime'] } };
  return { given: node.arguments[0].expression, node: { ...node, ...name } };
}

/** A lambda's parameters mean nothing outside it, so what is within one is left out. */
function innerFirst(node: SyntaxNode): SyntaxNode[] {
  return node.class === 'LAMBDA' ? [] : [...childrenOf(node).flatMap(innerFirst), node];
}
