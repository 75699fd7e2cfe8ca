// Turns --query on a file, --where and --columns into parts of a copy's pipeline. They apply in that order.
import type { KeyPath } from '@rowmill/core/advanced';
import type { Description } from './execute.js';
import { type FromArguments, isDatabase } from './sides.js';

export interface TransformArguments {
  readonly where?: string;
  readonly columns?: string[];
}

/** Gives the arguments that say what FROM is. A query on a file is not among them, since it reads the whole file. */
export function withoutFileQuery<Arguments extends Pick<FromArguments, 'from' | 'query'>>(
  args: Arguments,
): Arguments {
  return isDatabase(args.from) ? args : { ...args, query: undefined };
}

/** Adds the flags' processors and query to the description of a plain copy. */
export function withTransforms(
  plain: Description,
  { from, query, where, columns }: Pick<FromArguments, 'from' | 'query'> & TransformArguments,
): Description {
  const fileQuery = isDatabase(from) ? undefined : query;
  const processors = [
    ...(where === undefined ? [] : [{ type: 'where', condition: where }]),
    ...(columns ? [{ type: 'select_columns', columns: columns.flatMap((names) => names.split(',')) }] : []),
  ];
  if (fileQuery === undefined && processors.length === 0) return plain;

  const transformed = ({ source, sink, each_table: each, ...rest }: Record<string, unknown>) => {
    if (each) return { ...rest, each_table: { ...each, processors } };
    if (fileQuery === undefined) return { ...rest, source, processors, sink };
    const result = { source: { type: 'duckdb', query: fileQuery }, processors, sink };
    return { ...rest, tables: { source: { source }, query: result } };
  };
  const flagFor = (table: KeyPath[number] | undefined, [key, index = 0]: KeyPath) => {
    if (key === 'processors') return processors[index as number]?.type === 'where' ? '--where' : '--columns';
    return table === 'query' && key === 'source' ? '--query' : undefined;
  };
  return {
    ...plain,
    async load() {
      const document = await plain.load();
      return { ...document, content: transformed(document.content) };
    },
    wordProblem(problem, ...rest) {
      const [first, table] = problem.path;
      const path = problem.path.slice(first === 'tables' ? 2 : Number(first === 'each_table'));
      const flag = flagFor(first === 'tables' ? table : undefined, path);
      return flag ? `${flag}: ${problem.message}` : plain.wordProblem({ ...problem, path }, ...rest);
    },
  };
}
