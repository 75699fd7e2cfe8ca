import type { KeyPath } from '@rowmill/core';
import { isMapping, type Mapping } from '../mapping.js';
import { choices, type Complain } from './check-options.js';
import { OptionText } from './option-text.js';

type Param = string | number | bigint | boolean | null;

const REFERENCE = /\$\{(\w+)\}/g;

/** Puts the params' values into each component's `path` and `parameters`. A value is never read as YAML or as SQL. */
export function withParams(
  content: Mapping,
  given: Readonly<Record<string, string>>,
  needsValues: boolean,
  complain: Complain,
): Mapping {
  const values = new Map(
    Object.entries(isMapping(content.params) ? content.params : {}) as [string, Param][],
  );
  for (const [name, text] of Object.entries(given)) {
    if (!values.has(name)) {
      complain(
        ['params', name],
        `is given with --param, but is not declared. ${choices(name, [...values.keys()])}`,
      );
      continue;
    }
    // A param whose default is a number or a boolean stays one, if the text is exactly one.
    const kind = typeof values.get(name);
    const typed = new OptionText([text]).readings.find(
      (reading) => typeof reading === kind && String(reading) === text,
    );
    values.set(name, (typed as Param | undefined) ?? text);
  }
  for (const [name, value] of values) {
    if (value === null && needsValues)
      complain(['params', name], `has no default. Give it a value with --param ${name}=VALUE.`);
  }

  const fill = (value: unknown, path: KeyPath, keepsType: boolean): unknown => {
    if (typeof value !== 'string') return value;
    const lookUp = (name: string) => {
      if (!values.has(name))
        complain(path, `refers to a param that is not declared. ${choices(name, [...values.keys()])}`);
      return values.get(name) ?? `\${${name}}`;
    };
    const whole = keepsType ? /^\$\{(\w+)\}$/.exec(value)?.[1] : undefined;
    return whole === undefined
      ? value.replace(REFERENCE, (_, name: string) => String(lookUp(name)))
      : lookUp(whole);
  };
  const filled = (end: 'source' | 'sink' | 'dead_letter') => {
    const component = content[end];
    if (end === 'dead_letter' && typeof component === 'string')
      return { [end]: fill(component, [end], false) };
    if (!isMapping(component)) return {};
    const own = { ...component };
    if ('path' in own) own.path = fill(own.path, [end, 'path'], false);
    if (isMapping(own.parameters)) {
      own.parameters = Object.fromEntries(
        Object.entries(own.parameters).map(([key, value]) => [
          key,
          fill(value, [end, 'parameters', key], true),
        ]),
      );
    }
    return { [end]: own };
  };
  return { ...content, ...filled('source'), ...filled('sink'), ...filled('dead_letter') };
}
