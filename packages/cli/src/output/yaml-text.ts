import { printable } from '@rowmill/core/advanced';

/** A YAML value with a comment after it. If it is not in force, its whole line is commented out. */
export class Remarked {
  constructor(
    readonly value: unknown,
    readonly remark: string,
    readonly isInForce = true,
  ) {}
}

/** A text in which `${table}` is meant as a reference. */
export class WithTable {
  constructor(readonly text: string) {}
}

/** A value that is written as `${name}`, for the pipeline to expand. */
export class Reference {
  constructor(readonly name: string) {}
}

/**
 * A YAML mapping in block style. It is a `Map`, so that a key like `2024` keeps its place. Keys with no value are left
 * out.
 */
export type Block = ReadonlyMap<string, unknown>;

export function blockOf(mapping: object): Map<string, unknown> {
  return new Map(Object.entries(mapping));
}

export function yamlLines(block: Block, indent = ''): string[] {
  return [...block].flatMap(([key, given]) => {
    const { value, remark, isInForce } = given instanceof Remarked ? given : new Remarked(given, '');
    if (value === undefined) return [];
    const start = `${indent}${isInForce ? '' : '# '}${scalar(key)}:`;
    const end = remark && ` # ${escaped(remark)}`;
    // SQL is the one value here in which `${` is not expanded, and so is not escaped.
    if (key === 'query' && typeof value === 'string') return [`${start} ${scalar(value)}${end}`];
    if (!(value instanceof Map)) return [`${start} ${flow(value)}${end}`];
    const inner = yamlLines(value as Block, `${indent}  `);
    // A mapping of nothing but comments would be read as null.
    const isEmpty = inner.every((line) => line.trim().startsWith('#'));
    return inner.length === 0 ? [] : [`${start}${isEmpty ? ' {}' : ''}${end}`, ...inner];
  });
}

function flow(value: unknown): string {
  if (value instanceof WithTable) return scalar(value.text.replace(/\$\{(?!table\})/g, () => '$${'));
  if (value instanceof Reference) return `\${${value.name}}`;
  if (Array.isArray(value)) return `[${value.map(flow).join(', ')}]`;
  if (typeof value === 'object' && value !== null)
    return `{ ${Object.entries(value)
      .map(([key, part]) => `${scalar(key)}: ${flow(part)}`)
      .join(', ')} }`;
  // In a value, though not in a key, `${` would start a reference.
  return typeof value === 'string' ? scalar(value.replaceAll('${', () => '$${')) : String(value);
}

function scalar(value: string): string {
  const isPlain =
    /^[\p{L}_][\p{L}\p{N}_./-]*( [\p{L}\p{N}_./-]+)*$/u.test(value) &&
    !/^(true|false|null|yes|no|on|off|y|n)$/i.test(value);
  return isPlain ? value : escaped(JSON.stringify(value));
}

/**
 * Escapes the characters that YAML doesn't allow as they are: control characters, the byte order mark, U+FFFE and
 * U+FFFF.
 */
function escaped(text: string): string {
  return printable(text).replace(
    /[\ufeff\ufffe\uffff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16)}`,
  );
}
