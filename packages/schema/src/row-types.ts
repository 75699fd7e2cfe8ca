// The TypeScript type of a table's records, from its declarations. A type promises only what every good row has.
import type { TypeName } from '@rowmill/columns';
import type { ColumnOptions } from './column.js';

export type Declarations = Readonly<Record<string, TypeName | ColumnOptions>>;

interface ValueTypes {
  integer: number | bigint;
  float: number;
  boolean: boolean;
  binary: Uint8Array;
}
type ValueOf<Type> = Type extends keyof ValueTypes ? ValueTypes[Type] : string;

/** The types whose values a record spells as `oneOf` does. A decimal's `1.5` is `'1.50'` there, and `1n` is `1`. */
interface Literals {
  string: string;
  integer: number;
  float: number;
  boolean: boolean;
}

/** With a lesser severity, a row that breaks the rule goes through. */
type IsEnforced<Declared> = 'severity' extends keyof Declared
  ? Declared['severity'] extends 'error' | 'critical' | undefined
    ? true
    : false
  : true;

type Allowed<Declared, Type> = [Declared, Type, IsEnforced<Declared>] extends [
  { oneOf: readonly (infer Choice)[] },
  keyof Literals,
  true,
]
  ? [Choice] extends [Literals[Type & keyof Literals]]
    ? Choice
    : ValueOf<Type>
  : ValueOf<Type>;

type Absent<Declared> = Declared extends { primaryKey: true }
  ? never
  : [Declared, IsEnforced<Declared>] extends [{ nullable: false }, true]
    ? never
    : null;

type CellOf<Declared> = Declared extends { type: infer Type }
  ? Allowed<Declared, Type> | Absent<Declared>
  : ValueOf<Declared> | null;

export type RowOf<Columns> = { -readonly [Name in keyof Columns]: CellOf<Columns[Name]> };
