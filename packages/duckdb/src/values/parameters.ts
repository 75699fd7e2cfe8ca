import duckdb from '@duckdb/node-bindings';
import type { Parameters } from '../options.js';

/** Gives a statement the values of its placeholders. */
export function bound(statement: duckdb.PreparedStatement, parameters: Parameters): duckdb.PreparedStatement {
  for (let index = 1; index <= duckdb.nparams(statement); index++)
    duckdb.bind_value(statement, index, valueOf(parameters[duckdb.parameter_name(statement, index)]));
  return statement;
}

/** A number such as 0.1 is bound as a decimal, as it would be if the SQL spelled it out. */
function valueOf(value: Parameters[string]): duckdb.Value {
  if (value === null) return duckdb.create_null_value();
  if (typeof value === 'string') return duckdb.create_varchar(value);
  if (typeof value === 'boolean') return duckdb.create_bool(value);
  if (typeof value === 'bigint' || Number.isSafeInteger(value)) {
    const whole = BigInt(value);
    if (whole === BigInt.asIntN(32, whole)) return duckdb.create_int32(Number(whole));
    return whole === BigInt.asIntN(64, whole) ? duckdb.create_int64(whole) : duckdb.create_hugeint(whole);
  }
  const [, whole, fraction] = /^-?(\d+)\.(\d+)$/.exec(String(value)) ?? [];
  if (fraction === undefined) return duckdb.create_double(value);
  const [width, scale] = [whole.length + fraction.length, fraction.length];
  return duckdb.create_decimal({ width, scale, value: BigInt(String(value).replace('.', '')) });
}
