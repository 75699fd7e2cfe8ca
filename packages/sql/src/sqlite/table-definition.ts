// SQLite's catalog has no checks, collations or names of keys, so they are read from the text of CREATE TABLE.

const TOKEN =
  /--[^\n]*|\/\*.*?(?:\*\/|$)|\s+|'(?:[^']|'')*'|"(?:[^"]|"")*"|`(?:[^`]|``)*`|\[[^\]]*\]|[\w$\u0080-\uffff]+|./gs;
const TABLE_CONSTRAINT = /^(constraint|primary|unique|check|foreign)$/i;

/** A word, or a whole group in brackets, whose `inner` has its tokens without the comments. */
interface Term {
  readonly text: string;
  readonly inner?: readonly string[];
}

export interface TableDefinition {
  /** `words` are the names and keywords in a check, unquoted. */
  readonly checks: { name?: string; sql: string; words: string[] }[];
  /** By the column's name. */
  readonly collations: Map<string, string>;
  /** In the order in which they are declared. */
  readonly foreignKeys: { name?: string; isDeferred: boolean }[];
  /** Those that follow the columns, such as `STRICT`. */
  readonly options: string[];
  hasAutoincrement: boolean;
  hasConflictClause: boolean;
}

export function parseDefinition(sql: string): TableDefinition {
  const definition: TableDefinition = {
    ...{ checks: [], collations: new Map(), foreignKeys: [], options: [] },
    ...{ hasAutoincrement: false, hasConflictClause: false },
  };
  if (!/^create\s+table\b/i.test(sql)) return definition;
  const tokens = Array.from(sql.matchAll(TOKEN), ([token]) => (/^(--|\/\*)/.test(token) ? ' ' : token));
  const terms = termsOf(tokens);
  const end = terms.findIndex(({ inner }) => inner);
  const body = terms[end]?.inner ?? [];
  const rest = terms.slice(end + 1).map(({ text }) => text.toUpperCase());
  definition.options.push(...(rest.join(' ').match(/STRICT|WITHOUT ROWID/g) ?? []));
  definition.hasAutoincrement = body.some((token) => token.toLowerCase() === 'autoincrement');
  const items: Term[][] = [[]];
  for (const term of termsOf(body)) {
    if (term.text === ',') items.push([]);
    else items[items.length - 1].push(term);
  }
  for (const item of items) readItem(item, definition);
  return definition;
}

function readItem(terms: readonly Term[], definition: TableDefinition): void {
  const wordAt = (at: number) => terms[at]?.text.toLowerCase();
  const nameBefore = (at: number) =>
    wordAt(at - 2) === 'constraint' ? unquoted(terms[at - 1].text) : undefined;
  let keyName: string | undefined;
  for (let at = TABLE_CONSTRAINT.test(terms[0]?.text ?? '') ? 0 : 1; at < terms.length; at++) {
    const [word, next] = [wordAt(at), terms.at(at + 1)];
    if (word === 'check' && next?.inner) {
      const words = next.inner.filter((token) => !token.startsWith("'")).map(unquoted);
      definition.checks.push({ name: nameBefore(at), sql: next.inner.join('').trim(), words });
    } else if (word === 'collate' && next)
      definition.collations.set(unquoted(terms[0].text), unquoted(next.text));
    else if (word === 'foreign') keyName = nameBefore(at);
    else if (word === 'references')
      definition.foreignKeys.push({ name: nameBefore(at) ?? keyName, isDeferred: false });
    else if (word === 'deferrable' && wordAt(at - 1) !== 'not' && wordAt(at + 2) === 'deferred') {
      const key = definition.foreignKeys.at(-1);
      if (key) key.isDeferred = true;
    } else if (word === 'on' && wordAt(at + 1) === 'conflict') definition.hasConflictClause = true;
  }
}

function termsOf(tokens: readonly string[]): Term[] {
  const terms: Term[] = [];
  let [depth, start] = [0, 0];
  for (const [at, token] of tokens.entries()) {
    if (token === '(') start = depth++ === 0 ? at + 1 : start;
    else if (token === ')' && --depth === 0) terms.push({ text: '()', inner: tokens.slice(start, at) });
    else if (depth === 0 && token.trim()) terms.push({ text: token });
  }
  return terms;
}

function unquoted(token: string): string {
  const [mark] = token;
  if (mark === '[') return token.slice(1, -1);
  return '"\'`'.includes(mark) ? token.slice(1, -1).replaceAll(mark + mark, mark) : token;
}
