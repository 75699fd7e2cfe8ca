import type { core, ZodType } from 'zod';
import { nearestName } from '@rowmill/columns/internal';
import type { KeyPath } from '@rowmill/core/advanced';
import { isMapping, type Mapping } from '../mapping.js';
import { parseWithTemplates } from '../references/parse-options.js';
import { withTextsRead } from './option-text.js';

/** Reports one problem with a pipeline's description, at the path of the key that it concerns. */
export type Complain = (path: KeyPath, message: string) => void;

const NOUNS: Record<string, string> = {
  string: 'text',
  number: 'a number',
  bigint: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  null: 'null',
  array: 'a list',
  object: 'a mapping',
  record: 'a mapping',
};

/**
 * Returns the advice that ends a message about an unknown name: the nearest known name, or else all of them. It never
 * repeats the given name, since messages must not quote the file.
 */
export function choices(given: unknown, names: readonly string[]): string {
  const nearest = typeof given === 'string' && /\w/.test(given) ? nearestName(given, names) : undefined;
  if (nearest !== undefined) return `Did you mean ${nearest}?`;
  return names.length > 0 ? `Use one of: ${names.join(' ')}` : 'There are none to choose from here.';
}

/**
 * Checks options against their schema, and returns them with their defaults. If any is wrong, it reports each problem
 * and returns undefined.
 * @param otherKeys The keys that are allowed beside these options. The caller has removed them, and checks them itself.
 */
export function checkOptions<Options>(
  schema: ZodType<Options>,
  given: Mapping,
  at: KeyPath,
  otherKeys: readonly string[],
  complain: Complain,
): Options | undefined {
  const { data, issues, values: options } = parseWithTemplates(schema, withTextsRead(given, schema));
  const known = [...Object.keys((schema as { shape?: object }).shape ?? {}), ...otherKeys];
  const unknown = issues.flatMap((issue) =>
    issue.code === 'unrecognized_keys' && issue.path.length === 0 ? issue.keys : [],
  );
  const misspelled = new Set(unknown.map((key) => nearestName(key, known)));
  for (const issue of issues) {
    const path = issue.path as (string | number)[];
    const value = path.reduce<unknown>((part, key) => (part as Mapping | undefined)?.[key], options);
    if (issue.code === 'unrecognized_keys') {
      const advice = (key: string) => (path.length === 0 ? ` ${choices(key, known)}` : '');
      for (const key of issue.keys) complain([...at, ...path, key], `is not a known key.${advice(key)}`);
    } else if (value !== undefined || issue.code === 'custom')
      complain([...at, ...path], wordIssue(issue, value));
    else if (!misspelled.has(path.join())) complain([...at, ...path], 'is missing');
  }
  return data;
}

function wordIssue(issue: core.$ZodIssue, value: unknown): string {
  switch (issue.code) {
    case 'invalid_value':
      if (issue.values.length === 1) return `must be ${String(issue.values[0])}`;
      return `is not a known value. ${choices(value, issue.values.map(String))}`;
    case 'invalid_type':
    case 'invalid_union': {
      const expected = [...new Set(expectations(issue))];
      // A union that is told apart by a key has its own message for an unknown value of it.
      if (expected.length === 0) return issue.message;
      const needsQuotes = expected.join() === 'text' && !isMapping(value) && !Array.isArray(value);
      return `must be ${expected.join(', or ')}${needsQuotes ? '. Put it in quotes.' : ''}`;
    }
    case 'invalid_key':
      return 'is not a name of letters, digits and _';
    case 'too_small':
      return issue.origin === 'number' ? `must be at least ${issue.minimum}` : 'must not be empty';
    case 'too_big':
      return issue.origin === 'number' ? `must be at most ${issue.maximum}` : 'is too long';
    default:
      return issue.message;
  }
}

function expectations(issue: core.$ZodIssue): string[] {
  if (issue.code === 'invalid_union') return issue.errors.flat().flatMap(expectations);
  if (issue.code === 'invalid_value') return issue.values.map(String);
  return issue.code === 'invalid_type' ? [NOUNS[issue.expected] ?? issue.expected] : [];
}
