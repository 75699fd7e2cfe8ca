import { type Cause, type DriverError, reasonsByCode } from '../failures.js';

const REASONS = reasonsByCode({
  authentication: [1045, 1130, 1251, 1698],
  needsTls: [3159],
  noDatabase: [1044, 1049],
  busy: [1040, 1203],
  lost: [1053, 1927, 4031],
  unique: [1062, 1586],
  notNull: [1048, 1263, 1364],
  check: [3819, 4025],
  foreignKey: [1216, 1217, 1451, 1452],
  tooLong: [1153, 1406],
  outOfRange: [1264, 1690],
  badValue: [1265, 1292, 1300, 1366, 1367, 1416, 3140, 3141, 3157],
  trigger: [1644],
  noTable: [1146],
  noColumn: [1054],
  noFunction: [1305, 1630],
  syntax: [1055, 1064],
  ambiguous: [1052],
  permission: [1142, 1143, 1227, 1290, 1792],
  locked: [1205, 1213, 3058],
  snapshotLost: [1412],
  timeout: [1317, 1969, 3024],
  full: [1021, 1114],
  badName: [1059, 1060, 1103, 1166],
  tooWide: [1071, 1117, 1118, 1170],
  needsKey: [1173, 3750],
  generated: [1906, 3105],
});

const NEEDS_TEMPORARY =
  'this user may not create temporary tables. Grant CREATE TEMPORARY TABLES on the database.';

export function explain({ code, errno, sql, sqlMessage }: DriverError): Cause {
  if (code === 'PUBLIC_KEY_RETRIEVAL_NOT_ALLOWED') return { reason: 'publicKey' };
  if (/AUTH_SWITCH|CLEAR_PASSWORD/.test(code ?? '')) return { reason: 'refused', code };
  // What mysql2 itself throws has no message from the server.
  if (errno === undefined || sqlMessage === undefined) return { reason: 'lost' };
  // The code is that of a database which can't be opened, although only the one privilege is lacking.
  if (errno === 1044 && /^create temporary table/i.test(sql ?? ''))
    return { reason: 'permission', code: '1044', message: NEEDS_TEMPORARY };
  const reason = REASONS.get(errno) ?? 'unknown';
  // A refused value comes earlier in the message, so each name is taken from its end.
  const column =
    /.*(?:olumn|Field) (?:`.*`\.)?['`](.*?)['`](?: at row \d+| in '[\w ]+'| cannot be null| doesn't have a default value)$/s.exec(
      sqlMessage,
    )?.[1];
  const named = /^(?:Column '(.*)' in [\w ]+ is ambiguous|(?:Duplicate|Incorrect) column name '(.*)')$/s.exec(
    sqlMessage,
  );
  const inJson = / in value for column '(?:[^']*\.)?([^']*)'\.$/.exec(sqlMessage)?.[1];
  // Oracle's MySQL puts the table's name before the key's.
  const constraint = (/.* for key '(?:.*\.)?(.*)'$/s.exec(sqlMessage) ??
    /constraint ['`](.*?)['`] (?:fail|FOREIGN|is violated)/i.exec(sqlMessage))?.[1];
  const rest = / near '(.*)' at line \d+$/s.exec(sqlMessage)?.[1].replace(/\.\.\.$/, '');
  const offset = rest === undefined ? undefined : sql?.lastIndexOf(rest);
  return {
    reason,
    code: String(errno),
    column: column ?? inJson ?? named?.[1] ?? named?.[2],
    constraint,
    offset,
  };
}
