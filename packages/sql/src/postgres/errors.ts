import { type Cause, type DriverError, type Reason, reasonsByCode } from '../failures.js';

/** By SQLSTATE, or by its first two characters. */
const REASONS = reasonsByCode({
  authentication: ['28'],
  noDatabase: ['3D'],
  busy: ['57P03', '53300'],
  lost: ['08', '57P01', '57P02', '57P05', '25P03'],
  unique: ['23505', '23P01'],
  notNull: ['23502'],
  foreignKey: ['23503', '23001'],
  check: ['23', '44'],
  tooLong: ['22001', '54000'],
  outOfRange: ['22003', '22008', '22015'],
  badValue: ['22'],
  trigger: ['P0'],
  noTable: ['42P01', '3F'],
  noColumn: ['42703'],
  noFunction: ['42883', '42725', '42804', '42P18'],
  syntax: ['42601', '42803'],
  ambiguous: ['42702'],
  permission: ['42501', '25006'],
  locked: ['40', '55P03'],
  timeout: ['57014'],
  full: ['53'],
  badName: ['42701', '42622', '42939'],
  tooWide: ['54011'],
  generated: ['428C9'],
});

/** PgBouncer gives the one code 08P01 for all its own refusals. */
const FROM_POOLER: [RegExp, Reason][] = [
  [/authentication|no such user/, 'authentication'],
  [/no such database|does not exist|config error|server login has been failing/, 'noDatabase'],
  [/unsupported startup parameter/, 'refused'],
  [/SSL required/, 'needsTls'],
  [/no more connections|query_wait_timeout/, 'busy'],
];

const NEEDS_TEMPORARY = 'this user may not create temporary tables. Grant TEMPORARY on the database.';

export function explain(error: DriverError): Cause {
  const { code, column, constraint, routine, position, where = '', message = '', detail = '' } = error;
  // What pg itself throws has no code.
  if (!code) return { reason: /password|SASL/i.test(message) ? 'authentication' : 'lost' };
  if (code === '28000' && /no encryption|SSL off/.test(message)) return { reason: 'needsTls', code };
  if (code === '08P01')
    return { reason: FROM_POOLER.find(([words]) => words.test(message))?.[1] ?? 'lost', code };
  if (code === '42501' && routine === 'ExecWithCheckOptions') return { reason: 'policy', code };
  if (code === '42501' && routine === 'InitTempTableNamespace')
    return { reason: 'permission', code, message: NEEDS_TEMPORARY };
  const inCopy = /^COPY .*?, line \d+, column (.*?): ("|null input)/ms.exec(where)?.[1];
  const inQuery = /^42/.test(code)
    ? /^column (?:reference )?(?:"(.*?)"|\w+\.(\w+))/.exec(message)
    : undefined;
  const inKey = /^Key \((?:"((?:[^"]|"")*)"|([^\s,("]+))\)=/.exec(detail);
  const named = inQuery ?? inKey;
  return {
    reason: REASONS.get(code) ?? REASONS.get(code.slice(0, 2)) ?? 'unknown',
    code,
    column: column ?? inCopy ?? named?.[1]?.replaceAll('""', '"') ?? named?.[2],
    constraint,
    offset: position ? Number(position) - 1 : undefined,
  };
}
