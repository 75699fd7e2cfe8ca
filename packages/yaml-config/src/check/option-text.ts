import type { ZodType } from 'zod';
import type { Mapping } from '../mapping.js';

/**
 * An option's value as it was typed on a command line, where nothing says whether `0` is text or a number. Put one in a
 * `PipelineDocument` in place of a value, and the builder takes the first reading that the option's schema accepts.
 *
 * @example
 * const format = { type: 'csv', null_values: new OptionText(['NA,-']) }; // read as ['NA', '-']
 */
export class OptionText {
  /** The reading that the option's schema accepted. It is set when the option is checked. */
  chosen: unknown;
  /** Keeps `isMapping` from taking it for a mapping. */
  readonly [Symbol.toStringTag] = 'OptionText';

  /** @param texts The option's text, once for each time that it was given. */
  constructor(readonly texts: readonly string[]) {}

  /** The values that the text may stand for, in the order in which they are tried. */
  get readings(): unknown[] {
    if (this.texts.length > 1) return [this.texts, mappingIn(this.texts.join())];
    const [text] = this.texts;
    const scalar = /^(true|false|-?\d+(\.\d+)?)$/.test(text)
      ? [JSON.parse(text.replace(/^(-?)0+(?=\d)/, '$1'))]
      : [];
    return [...(scalar as unknown[]), text, listIn(text), mappingIn(text)];
  }
}

/** Reads a list that is written as `a,b`, `[a, b]` or `["a", "b"]`. */
function listIn(text: string): string[] {
  const inner = /^\[(.*)\]$/s.exec(text)?.[1];
  if (inner === undefined) return text.split(',');
  return Array.from(
    inner.matchAll(/"([^"]*)"|'([^']*)'|[^,\s](?:[^,]*[^,\s])?/g),
    (item) => item[1] ?? item[2] ?? item[0],
  );
}

/** Reads a mapping that is written as `a:b,c:d`, `a=b` or `{ a: b }`. Any other text is returned as it is. */
function mappingIn(text: string): Mapping | string {
  const pairs = text
    .replace(/^\{(.*)\}$/s, '$1')
    .split(',')
    .map((pair) => /^\s*"?([^"]+?)"?\s*[:=]\s*"?([^"]+?)"?\s*$/.exec(pair));
  return pairs.every((pair) => pair !== null)
    ? Object.fromEntries(pairs.map(([, key, value]) => [key, value]))
    : text;
}

export function withTextsRead(options: Mapping, schema: ZodType): Mapping {
  const read = (key: string, { readings, texts }: OptionText) => {
    const isAccepted = (reading: unknown) =>
      !schema
        .safeParse({ [key]: reading })
        .error?.issues.some(({ path, code }) => path[0] === key && code !== 'custom');
    return readings.find(isAccepted) ?? (texts.length > 1 ? texts : texts[0]);
  };
  return Object.fromEntries(
    Object.entries(options).map(([key, value]) => [
      key,
      value instanceof OptionText ? (value.chosen = read(key, value)) : value,
    ]),
  );
}
