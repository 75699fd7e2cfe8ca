import { textsOf } from '@rowmill/columns';
import { quoted, RowmillError } from '@rowmill/core';
import type { Parameters } from '../options.js';
import { DuckDbError, identifier, literal, Session } from '../session.js';
import { columnsOf } from '../values/results.js';
import { folded, namesIn, nodesOf, type SyntaxNode } from './syntax-tree.js';

/** A user's expression or query, which is known to be just that. */
export interface Statement {
  /** Its SQL for DuckDB. An expression is in brackets. */
  readonly sql: string;
  readonly tree: SyntaxNode;
  /** What messages call it, such as `the condition`. */
  readonly title: string;
}

interface Parsed {
  readonly statements?: { node: SyntaxNode }[];
  readonly error_type?: string;
  readonly error_message?: string;
  /** In bytes. */
  readonly position?: string;
}

/** A colon straight after a name or a value belongs to a slice, a struct or a lambda. */
const TOKENS =
  /\b[eE]'(?:[^'\\]|\\.|'')*'|'[^']*'|"[^"]*"|--[^\n]*|\/\*.*?\*\/|(\$\w*\$).*?\1|::|(?<![\w\]'")]):(?<name>[A-Za-z_]\w*)|\$(?<bound>\w+)/gs;
const MOST_DIGITS = 38;
const ONE_ROW = 'An expression is about one row. Use a table with the source duckdb for that.';
const NOT_OF_ONE_ROW = new Map([
  ['WINDOW', `has a window. ${ONE_ROW}`],
  ['SUBQUERY', `has a subquery. ${ONE_ROW}`],
  ['STAR', 'has * or COLUMNS. Name each column.'],
  ['POSITIONAL_REFERENCE', 'has the number of a column. Use its name.'],
]);

let parser: Promise<unknown> | undefined;
let parsing: Session | undefined;

/** Opening a database takes longer than parsing, so one serves the whole process, a call at a time. It never sees a row. */
function withParser<Result>(work: (session: Session) => Promise<Result>): Promise<Result> {
  const result = (parser ?? Promise.resolve()).then(async () => work((parsing ??= await Session.open())));
  parser = result.catch(() => undefined);
  return result;
}

function callParser(call: string, text: string): Promise<string> {
  return withParser((session) =>
    session.select(
      `select ${call}`,
      { text },
      (result) => textsOf(columnsOf(result).columns[0])[0] as string,
    ),
  );
}

/** Checks that text is one SELECT statement. It fails with `CONFIG_INVALID`, and gives the place of a syntax error. */
export async function parseQuery(text: string, parameters: Parameters): Promise<Statement> {
  const [title, sql] = ['the query', withDollars(text, parameters)];
  const tree = await treeOf(sql, title, '', '');
  refuseUnbound(tree, parameters);
  refuseLongNumbers(tree, title);
  return { sql, title, tree };
}

/** Checks that text is one expression, and about one row, as far as that can be told without the columns' types. */
export async function parseExpression(
  text: string,
  title: string,
  parameters: Parameters,
): Promise<Statement> {
  const own = withDollars(text, parameters);
  // Text that closes the bracket doesn't parse without it, and a clause or an alias doesn't parse within it.
  const bare = await treeOf(own, title, 'select ', '');
  if (bare.select_list?.length !== 1) throw invalid(`${title} must be one expression`);
  const [tree] = (await treeOf(own, title, 'select (', '\n)')).select_list as SyntaxNode[];
  const problem = nodesOf(tree).flatMap((node) => NOT_OF_ONE_ROW.get(node.class ?? '') ?? []);
  if (problem.length > 0) throw invalid(`${title} ${problem[0]}`);
  refuseUnbound(tree, parameters);
  refuseLongNumbers(tree, title);

  const statement = { sql: `(${own}\n)`, tree, title };
  const nulls = [...new Set(['?', ...namesIn(tree).map(folded)])].map(
    (name) => `null as ${identifier(name)}`,
  );
  await withParser((session) =>
    bindToOneRow(session, statement, `(select ${nulls.join()})`, parameters),
  ).catch((error: unknown) => {
    // Any other complaint may be due to the nulls that stand in for the columns.
    if (!(error instanceof DuckDbError)) throw error;
    if (error.kind === 'Catalog') throw invalid(`${title} can't be used: ${error.message}`);
  });
  return statement;
}

/** Has DuckDB bind an expression in a WHERE clause, where it allows nothing that joins rows or makes more. */
export async function bindToOneRow(
  session: Session,
  { sql, title }: Statement,
  from: string,
  parameters: Parameters,
): Promise<void> {
  try {
    await session.select(`select 1 from ${from} where ${sql} is null limit 0`, parameters, () => undefined);
  } catch (error) {
    const said = error instanceof DuckDbError ? error.message : '';
    if (/cannot contain aggregates/.test(said)) throw invalid(`${title} has an aggregate. ${ONE_ROW}`);
    if (/UNNEST not supported/.test(said))
      throw invalid(`${title} has unnest, which makes more rows. ${ONE_ROW}`);
    throw error;
  }
}

/** Spells a part of a syntax tree as SQL again. */
export async function sqlOf(expression: SyntaxNode): Promise<string> {
  const from = { from_table: { type: 'EMPTY' }, aggregate_handling: 'STANDARD_HANDLING' };
  const node = {
    type: 'SELECT_NODE',
    cte_map: {},
    select_list: [{ ...expression, alias: undefined }],
    ...from,
  };
  return (await sqlOfQuery(node)).replace(/^SELECT /, '');
}

/** Spells a query's syntax tree as SQL again. */
export function sqlOfQuery(node: SyntaxNode): Promise<string> {
  // A missing location is 2^64 - 1, which JSON.parse has rounded.
  const json = JSON.stringify({ error: false, statements: [{ node }] }, (key, value: unknown) =>
    key.startsWith('query_location') ? undefined : value,
  );
  return callParser('json_deserialize_sql($text::json)', json);
}

/** Refuses a value that no statement has a placeholder for. */
export function matchParameters(statements: readonly Statement[], parameters: Parameters): void {
  const used = statements.flatMap(({ tree }) => placeholdersIn(tree));
  const unused = Object.keys(parameters).find((name) => !used.includes(name));
  if (unused !== undefined) throw invalid(`parameters has ${quoted(unused)}, but the SQL has no :${unused}`);
}

function placeholdersIn(tree: SyntaxNode): string[] {
  return nodesOf(tree).flatMap((node) => node.identifier ?? []);
}

function refuseUnbound(tree: SyntaxNode, parameters: Parameters): void {
  if (placeholdersIn(tree).some((name) => !Object.hasOwn(parameters, name)))
    throw invalid('a placeholder is written :name, and has its value under parameters');
}

/** DuckDB makes a float of a number that is too long for a decimal, even on its way to one. */
function refuseLongNumbers(tree: SyntaxNode, title: string): void {
  const nodes = nodesOf(tree);
  const toFloats = nodes.filter(({ type_expr }) => /^(double|float|real)/i.test(type_expr?.type_name ?? ''));
  const meant = new Set(toFloats.map(({ child }) => child));
  for (const node of nodes) {
    const { kind, text = '' } = node.literal ?? {};
    if (!['INTEGER', 'NUMERIC'].includes(kind ?? '') || /[a-z]/i.test(text) || meant.has(node)) continue;
    const digits = text.replace(/\D/g, '');
    if (kind === 'INTEGER' ? BigInt(digits) >= 2n ** 127n : digits.length > MOST_DIGITS)
      throw invalid(
        `${title} has the number ${quoted(text)}, and DuckDB keeps only ${MOST_DIGITS} digits exactly. Shorten it, or if a float will do, cast it with ::double.`,
      );
  }
}

/** DuckDB spells a placeholder `$name`, which is as long as `:name`, so its positions are still the user's. */
function withDollars(text: string, parameters: Parameters): string {
  return text.replace(TOKENS, (token, _, name?: string) =>
    name !== undefined && Object.hasOwn(parameters, name) ? `$${name}` : token,
  );
}

/** Spells out a statement's parameters, for DuckDB to plan it by their values. The result must never be run. */
export function withValues(sql: string, parameters: Parameters): string {
  return sql.replace(TOKENS, (token, _, __, bound?: string) => {
    if (bound === undefined || !Object.hasOwn(parameters, bound)) return token;
    const value = parameters[bound];
    return `(${typeof value === 'string' ? literal(value) : String(value)})`;
  });
}

async function treeOf(sql: string, title: string, before: string, after: string): Promise<SyntaxNode> {
  if (sql.includes('\0')) throw invalid(`${title} has a NUL character. Write chr(0).`);
  const serialize = 'json_serialize_sql($text::varchar, skip_null := true, skip_empty := true)';
  const json = await callParser(serialize, before + sql + after);
  const { statements = [], error_type, error_message, position } = JSON.parse(json) as Parsed;
  if (error_type === 'parser') {
    const bytes = Buffer.from(sql);
    const at = Math.max(Number(position ?? 0) - before.length, 0);
    const [placeholder] = /^:[A-Za-z_]\w*/.exec(bytes.toString('utf8', at)) ?? [];
    if (placeholder)
      throw invalid(`${title} has the placeholder ${quoted(placeholder)}. Give it a value under parameters.`);
    const lines = bytes.toString('utf8', 0, at).split('\n');
    const place = `${sql.trim().includes('\n') ? `line ${lines.length}, ` : ''}character ${[...lines[lines.length - 1]].length + 1}`;
    throw invalid(`${title} has a mistake${position === undefined ? '' : ` at ${place}`}: ${error_message}`);
  }
  if (statements.length === 1) return statements[0].node;
  const advice = /\bpivot\b/i.test(sql) ? ', and a PIVOT must list its values with IN' : '';
  throw invalid(`${title} must be one ${before ? 'expression' : `SELECT statement${advice}`}`);
}

function invalid(message: string): RowmillError {
  return new RowmillError('CONFIG_INVALID', message);
}
