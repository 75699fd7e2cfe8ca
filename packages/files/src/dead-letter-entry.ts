import { createHash, randomUUID } from 'node:crypto';
import { looseName } from '@rowmill/columns';
import { type Context, type DeadLetter, type Finding, quoted } from '@rowmill/core';

export const FORMAT_VERSION = 1;

/** Gives the function that makes one run's entries, without the omitted columns. */
export function entryMaker(omit: readonly string[], context: Context) {
  const run = randomUUID();
  const omitted = new Set(omit.map(looseName));
  const unseen = new Map(omit.map((name) => [looseName(name), name]));
  const isOmitted = (column?: string) =>
    omitted.size > 0 && column !== undefined && omitted.has(looseName(column));

  return (letter: DeadLetter) => {
    const { table, stage, file, line, row } = letter;
    const cells = Object.entries('record' in letter ? letter.record : {});
    for (const [column] of unseen.size > 0 ? cells : []) unseen.delete(looseName(column));
    for (const column of cells.length > 0 ? unseen.values() : []) {
      context.report({
        severity: 'warning',
        code: 'COLUMN_NOT_FOUND',
        column,
        message: `omit names ${quoted(column)}, which the source lacks`,
      });
      unseen.delete(looseName(column));
    }
    // A message may quote an omitted value, under that column's name or another.
    const secrets = cells
      .filter(([column, value]) => isOmitted(column) && value !== null && value !== '')
      .map(([, value]) => quoted(String(value)).slice(1, -1));
    const scrubbed = ({ severity, code, column, message }: Finding) => {
      const isSecret = isOmitted(column) || secrets.some((secret) => message.includes(secret));
      return {
        severity,
        code,
        column,
        message: isSecret ? 'left out, since it may quote an omitted column' : message,
      };
    };
    // A row that could not be split has no columns to leave out, so its text goes whole.
    const original =
      'record' in letter
        ? {
            record:
              omitted.size > 0
                ? Object.fromEntries(cells.filter(([column]) => !isOmitted(column)))
                : letter.record,
          }
        : { raw: omitted.size > 0 ? null : letter.raw };
    const id = createHash('sha256')
      .update(toJson([table, file, row, original]))
      .digest('hex')
      .slice(0, 32);
    return {
      version: FORMAT_VERSION,
      id,
      run,
      table,
      stage,
      file,
      line,
      row,
      messages: letter.messages.map(scrubbed),
      attempts: 0,
      ...original,
    };
  };
}

/** What JSON has no exact spelling for becomes the text that Rowmill would read it from. */
export function toJson(value: unknown): string {
  return JSON.stringify(value, (_, part: unknown) => {
    if (typeof part === 'bigint' || (typeof part === 'number' && !Number.isFinite(part))) return String(part);
    if (part instanceof Map) return [...(part as Map<unknown, unknown>)];
    return part instanceof Uint8Array ? Buffer.from(part).toString('base64') : part;
  });
}
