import type { input, output, ZodType } from 'zod';
import { RowmillError } from './errors.js';

type CamelCase<Key> = Key extends `${infer Head}_${infer Tail}`
  ? `${Head}${Capitalize<CamelCase<Tail>>}`
  : Key;
type CamelCased<Options> = { [Key in keyof Options as CamelCase<Key>]: Options[Key] };

/** What a constructor takes for a schema of options. Pipeline keys are snake_case; TypeScript's are not. */
export type OptionsOf<Schema extends ZodType> = CamelCased<input<Schema>>;

/** The same with its defaults filled in. */
export type CheckedOptionsOf<Schema extends ZodType> = CamelCased<output<Schema>>;

const camelCase = (key: string) => key.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());
const snakeCase = (key: string) => key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

function withKeys(options: object, spell: (key: string) => string): object {
  return Object.fromEntries(Object.entries(options).map(([key, value]) => [spell(key), value]));
}

export function camelCased<Options extends object>(options: Options): CamelCased<Options> {
  return withKeys(options, camelCase) as CamelCased<Options>;
}

/** Holds a constructor's options to the schema that pipeline files are held to, and fills in its defaults. */
export function checkOptions<Schema extends ZodType<object>>(
  schema: Schema,
  options: OptionsOf<Schema>,
): CheckedOptionsOf<Schema> {
  return camelCased(parseOptions(schema, options));
}

/** The same, but in the schema's own spelling, as a component's `create` takes them. */
export function parseOptions<Schema extends ZodType>(schema: Schema, options: object): output<Schema> {
  const checked = schema.safeParse(withKeys(options, snakeCase));
  if (checked.success) return checked.data;
  const problems = checked.error.issues.map(({ path, message }) =>
    path.length > 0 ? `${camelCase(path.join('.'))}: ${message}` : message,
  );
  throw new RowmillError('CONFIG_INVALID', problems.join('; '));
}
