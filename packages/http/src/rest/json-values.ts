// The rows are decoded by the JSON format's reader. This finds the few values that steer the requests, with every digit.

/** Starts the string that stands for a number. */
const NUMBER = '\0#';
/** A string's closing quote is optional, so that one which lacks it is passed over in one go. */
const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"?|-?(?:\d[\d.eE+-]*|Infinity)|NaN/gs;

/** Parses JSON, with each number as a marked string of its digits. It gives undefined for text that is not JSON. */
export function parseExactly(text: string): unknown {
  try {
    return JSON.parse(text.replace(TOKEN, (token) => (token[0] === '"' ? token : `"\\u0000#${token}"`)));
  } catch {
    return undefined;
  }
}

/** Gives the value that stands for a number with these digits. */
export function exactly(digits: string): string {
  return NUMBER + digits;
}

/** Gives the text of a string, or the digits of a number, that `parseExactly` made. */
export function textOf(value: unknown): string | undefined {
  if (typeof value !== 'string') return undefined;
  return value.startsWith(NUMBER) ? value.slice(NUMBER.length) : value;
}

/** Writes JSON in which big integers, and the numbers that `parseExactly` made, keep their digits. */
export function stringifyExactly(value: unknown): string {
  const marked = JSON.stringify(value, (_, part: unknown) =>
    typeof part === 'bigint' ? exactly(String(part)) : part,
  );
  return marked.replace(TOKEN, (token) => /^"\\u0000#([\d.eE+-]+)"$/.exec(token)?.[1] ?? token);
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/**
 * Follows keys with dots between them, and gives undefined if one is missing. A key may have dots of its own, as
 * `@odata.nextLink` has. In a list, a key is an index, and -1 is the last item.
 */
export function valueAt(value: unknown, path: string): unknown {
  if (value === null) return null;
  const keys = path.split('.');
  for (let count = keys.length; count > 0; count--) {
    const key = keys.slice(0, count).join('.');
    let inner: unknown;
    if (Array.isArray(value) && /^-?\d+$/.test(key)) inner = value.at(Number(key));
    else if (isObject(value) && Object.hasOwn(value, key)) inner = value[key];
    else continue;
    return count === keys.length ? inner : valueAt(inner, keys.slice(count).join('.'));
  }
  return undefined;
}

/** Copies an object with a value at the end of some keys. */
export function withValueAt(
  object: unknown,
  [key, ...rest]: string[],
  value: unknown,
): Record<string, unknown> {
  const own = isObject(object) ? object : {};
  return { ...own, [key]: rest.length > 0 ? withValueAt(own[key], rest, value) : value };
}
