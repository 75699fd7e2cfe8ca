/** A node of the tree that DuckDB's `json_serialize_sql` gives, with the members that are read here. */
export interface SyntaxNode {
  /** The kind of an expression, such as `COLUMN_REF`. Other nodes have none. */
  readonly class?: string;
  readonly type?: string;
  readonly alias?: string;
  readonly column_names?: readonly string[];
  readonly function_name?: string;
  readonly qualified_name?: { readonly path?: readonly string[] };
  readonly type_expr?: { readonly type_name?: string };
  readonly arguments?: readonly { readonly expression: SyntaxNode }[];
  readonly child?: SyntaxNode;
  readonly try_cast?: boolean;
  readonly identifier?: string;
  readonly table_name?: string;
  readonly cte_name?: string;
  readonly cte_map?: { readonly map?: readonly { readonly key: string; readonly value: SyntaxNode }[] };
  readonly select_list?: readonly SyntaxNode[];
  readonly using_columns?: readonly string[];
  readonly column_name_alias?: readonly string[];
  readonly ref_type?: string;
  readonly literal?: { readonly kind: string; readonly text?: string };
  readonly aggregates?: SyntaxNode;
  readonly function?: SyntaxNode;
}

export function childrenOf(node: SyntaxNode): SyntaxNode[] {
  return Object.values(node).filter(
    (value): value is SyntaxNode => typeof value === 'object' && value !== null,
  );
}

/** Copies a node, or a list of them, with other children. */
export function mapChildren(node: SyntaxNode, map: (child: SyntaxNode) => SyntaxNode): SyntaxNode {
  const mapped = (value: unknown) => (typeof value === 'object' && value !== null ? map(value) : value);
  if (Array.isArray(node)) return node.map(mapped) as SyntaxNode;
  return Object.fromEntries(Object.entries(node).map(([key, value]) => [key, mapped(value)]));
}

/** Lists a node and all that are within it. */
export function nodesOf(root: SyntaxNode): SyntaxNode[] {
  const nodes = [root];
  for (const node of nodes) for (const child of childrenOf(node)) nodes.push(child);
  return nodes;
}

/** Lists the names in a tree that may be those of columns. In `a.b` either may be, and in `a.lower()` the first. */
export function namesIn(root: SyntaxNode): string[] {
  const names = nodesOf(root).flatMap((node) => [
    ...(node.column_names ?? []),
    ...(node.using_columns ?? []),
    ...((node.class === 'FUNCTION' && node.qualified_name?.path?.slice(0, -1)) || []),
  ]);
  return [...new Set(names)];
}

/** Lists the tables that a query reads, other than those that it defines with WITH. */
export function tablesIn(node: SyntaxNode, outer: readonly string[] = []): string[] {
  const defined = node.type === 'RECURSIVE_CTE_NODE' ? [...outer, folded(node.cte_name ?? '')] : [...outer];
  if (node.type === 'BASE_TABLE') {
    const name = node.table_name as string;
    return node.qualified_name?.path?.length === 1 && defined.includes(folded(name)) ? [] : [name];
  }
  const found: string[] = [];
  for (const { key, value } of node.cte_map?.map ?? []) {
    found.push(...tablesIn(value, defined));
    defined.push(folded(key));
  }
  const rest = childrenOf(node).filter((child) => child !== node.cte_map);
  return [...found, ...rest.flatMap((child) => tablesIn(child, defined))];
}

/** Whether a query may read columns that it doesn't name, as with `*`, a natural join or a table's name as a value. */
export function readsUnnamedColumns(root: SyntaxNode): boolean {
  const nodes = nodesOf(root);
  const tables = nodes.flatMap(({ type, table_name = '', alias = '' }) =>
    type === 'BASE_TABLE' ? [folded(table_name), folded(alias)] : [],
  );
  return nodes.some(
    ({ type = '', ref_type, column_name_alias, column_names }) =>
      ['STAR', 'POSITIONAL_REFERENCE', 'PIVOT'].includes(type) ||
      ref_type === 'NATURAL' ||
      column_name_alias !== undefined ||
      (column_names !== undefined && tables.includes(folded(column_names[column_names.length - 1]))),
  );
}

/** Whether a tree divides a decimal, or by one, which DuckDB does with floats. */
export function dividesDecimals(root: SyntaxNode, isDecimal: (column: string) => boolean): boolean {
  const mayBeDecimal = (node: SyntaxNode): boolean => {
    if (node.column_names) return node.column_names.some(isDecimal);
    if (node.class === 'CAST') return /^(dec|numeric)/i.test(node.type_expr?.type_name ?? '');
    if (['COMPARISON', 'BETWEEN'].includes(node.class ?? '') || node.function_name === 'count') return false;
    return childrenOf(node).some(mayBeDecimal);
  };
  return nodesOf(root).some(
    (node) => ['/', '//', 'divide', 'fdiv', 'fmod'].includes(node.function_name ?? '') && mayBeDecimal(node),
  );
}

/** DuckDB takes names that differ only in the case of A to Z for the same. */
export function folded(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
}
