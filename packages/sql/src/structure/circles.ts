/** A foreign key between two of a run's tables. */
export interface Edge<Table> {
  readonly child: Table;
  readonly parent: Table;
}

/**
 * Gives each table's parents, without the edges that would close a circle. Those are in `broken`, and are the later
 * ones in `edges`. A table that refers to itself is such a circle.
 */
export function breakCircles<Table, Key extends Edge<Table>>(edges: readonly Key[]) {
  const parents = new Map<Table, Set<Table>>();
  const broken: Key[] = [];
  for (const edge of edges) {
    const ancestors = new Set([edge.parent]);
    for (const table of ancestors) for (const parent of parents.get(table) ?? []) ancestors.add(parent);
    if (ancestors.has(edge.child)) broken.push(edge);
    else parents.set(edge.child, (parents.get(edge.child) ?? new Set<Table>()).add(edge.parent));
  }
  return { parents, broken };
}
