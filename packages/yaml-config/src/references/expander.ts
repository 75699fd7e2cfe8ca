import { isRoundedAsFloat } from '@rowmill/columns/text';
import { choices } from '../check/check-options.js';
import { isMapping } from '../mapping.js';
import { LARGEST_DOCUMENT } from '../yaml/yaml-reader.js';
import type { Expansion, Scalar } from './template.js';

export type Environment = Readonly<Record<string, string | undefined>>;

/** Matches the escape `$${`, or a reference, whose text between the braces it captures. */
const REFERENCE = /\$\$\{|\$\{([^{}]*)\}/g;
const VARIABLE = /^env:([A-Za-z_]\w*)$/;
const ESCAPE_ADVICE = 'For the characters ${ themselves, write $${.';

/**
 * Expands `${name}` and `${env:NAME}` in text. A value that is put in is never expanded again, or read as YAML or SQL.
 */
export class Expander {
  readonly params = new Map<string, Expansion>();

  /**
   * @param declared The file's `params`. A default may refer to variables, and to the params above it.
   * @param environment The environment variables. If it is left out, every variable's value counts as unknown.
   */
  constructor(
    declared: unknown,
    given: Readonly<Record<string, string>>,
    private readonly environment?: Environment,
  ) {
    for (const [name, fallback] of Object.entries(isMapping(declared) ? declared : {})) {
      if (Object.hasOwn(given, name)) this.params.set(name, known(likeDefault(given[name], fallback)));
      else if (fallback === null) this.params.set(name, unknown(`\${${name}}`));
      else
        this.params.set(
          name,
          typeof fallback === 'string' ? this.expand(fallback) : known(fallback as Scalar),
        );
    }
  }

  /** @param table What `${table}` stands for, in a text of `each_table`. */
  expand(written: string, table?: string): Expansion {
    const parts: Expansion[] = [];
    let end = 0;
    for (const { 0: reference, 1: name, index } of written.matchAll(REFERENCE)) {
      if (index > end) parts.push(known(written.slice(end, index)));
      if (name === 'table' && table !== undefined) parts.push({ ...known(table), readings: [table] });
      else parts.push(name === undefined ? known('${') : this.#lookUp(name, reference));
      end = index + reference.length;
    }
    if (end < written.length) parts.push(known(written.slice(end)));
    if (parts.length === 1) return parts[0];
    // Without this limit, defaults that each repeat the previous param would grow exponentially.
    if (parts.reduce((length, { text }) => length + text.length, 0) > LARGEST_DOCUMENT)
      return unknown('', 'is longer than the limit of 1 MiB once its references are replaced');
    const text = parts.map((part) => part.text).join('');
    return {
      ...known(text),
      variables: [...new Set(parts.flatMap(({ variables }) => variables))],
      isKnown: parts.every(({ isKnown }) => isKnown),
      problems: [...new Set(parts.flatMap(({ problems }) => problems))],
    };
  }

  /**
   * Whether a text refers to a declared param or a variable. It finds references in places where they are not expanded.
   */
  hasReference(text: string): boolean {
    return [...text.matchAll(REFERENCE)].some(
      ([, name = '']) => this.params.has(name) || VARIABLE.test(name),
    );
  }

  #lookUp(name: string, reference: string): Expansion {
    const variable = VARIABLE.exec(name)?.[1];
    if (variable !== undefined) {
      const value = this.environment?.[variable];
      return {
        ...(typeof value === 'string' && value ? known(value) : unknown(reference)),
        variables: [variable],
      };
    }
    const param = this.params.get(name);
    // A problem with a default is reported once, at the param, rather than at each use.
    if (param) return { ...param, problems: [] };
    if (!/^\w+$/.test(name))
      return unknown(
        reference,
        `has a reference that is neither \${name} nor \${env:NAME}. ${ESCAPE_ADVICE}`,
      );
    const advice = this.params.size > 0 ? choices(name, [...this.params.keys()]) : 'Add it to params.';
    return unknown(
      reference,
      `refers to a param that is not declared. ${advice.replace(/\w$/, '$&.')} ${ESCAPE_ADVICE}`,
    );
  }
}

function known(value: Scalar): Expansion {
  const text = String(value);
  const readings = [...new Set([value, text, typeof value === 'string' ? scalarIn(text) : value])];
  return { text, readings, variables: [], isKnown: true, problems: [] };
}

function unknown(text: string, ...problems: string[]): Expansion {
  return { ...known(text), isKnown: false, problems };
}

/** Returns the number or boolean that a text spells, or else the text itself. */
function scalarIn(text: string): Scalar {
  if (text === 'true' || text === 'false') return text === 'true';
  if (/^-?\d+$/.test(text)) return Number.isSafeInteger(Number(text)) ? Number(text) : BigInt(text);
  return /^-?\d+\.\d+$/.test(text) && !isRoundedAsFloat(text) ? Number(text) : text;
}

/**
 * Reads a value from `--param` as a number or a boolean if the param's default is one and no character would be lost.
 */
function likeDefault(text: string, fallback: unknown): Scalar {
  const value = scalarIn(text);
  return typeof value === typeof fallback && typeof value !== 'bigint' && String(value) === text
    ? value
    : text;
}
