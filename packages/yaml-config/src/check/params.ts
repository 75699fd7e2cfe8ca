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
  const filled = (owner: Mapping, at: KeyPath): Mapping => {
    const result = { ...owner };
    for (const end of ['source', 'sink', 'dead_letter']) {
      const [component, path] = [owner[end], [...at, end]];
      if (end === 'dead_letter' && typeof component === 'string') result[end] = fill(component, path, false);
      if (!isMapping(component)) continue;
      const own = (result[end] = { ...component });
      if ('path' in own) own.path = fill(own.path, [...path, 'path'], false);
      if (isMapping(own.parameters))
        own.parameters = eachValue(own.parameters, (value, key) =>
          fill(value, [...path, 'parameters', key], true),
        );
    }
    return result;
  };
  const whole = filled(content, []);
  if (isMapping(whole.tables))
    whole.tables = eachValue(whole.tables, (table, name) =>
      isMapping(table) ? filled(table, ['tables', name]) : table,
    );
  return whole;
}

function eachValue(mapping: Mapping, change: (value: unknown, key: string) => unknown): Mapping {
  return Object.fromEntries(Object.entries(mapping).map(([key, value]) => [key, change(value, key)]));
}
