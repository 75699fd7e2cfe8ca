import type { StandardSchemaV1 } from '@standard-schema/spec';
import type { Rejection } from './validation-message.js';

/** A schema of any library that follows Standard Schema, such as zod, valibot or arktype. */
export type StandardSchema = StandardSchemaV1;

/** Returns whether a value is a Standard Schema. Some, such as arktype's, are also functions. */
export function isStandardSchema(value: unknown): value is StandardSchema {
  return typeof (value as Partial<StandardSchema> | null | undefined)?.['~standard']?.validate === 'function';
}

/**
 * Validates a row's record with a Standard Schema, and gives either its output or a rejection for each issue. An issue
 * belongs to the column that its path starts with, and its message names the rest of the path.
 */
export async function parseRecord(
  schema: StandardSchema,
  record: Readonly<Record<string, unknown>>,
): Promise<{ output?: unknown; rejections: Rejection[] }> {
  const result = await schema['~standard'].validate({ ...record });
  if (!result.issues) return { output: result.value, rejections: [] };
  const issues = result.issues.length > 0 ? result.issues : [{ message: 'This row is not accepted' }];
  const rejections = Array.from(issues, ({ path = [], message: said }: StandardSchemaV1.Issue) => {
    const keys = Array.from(path, (part) => String(typeof part === 'object' ? part.key : part));
    const column = keys.length > 0 && Object.hasOwn(record, keys[0]) ? keys.shift() : undefined;
    const message = keys.length > 0 ? `${keys.join('.')}: ${said}` : said;
    return { code: 'REJECTED', column, message, problem: message };
  });
  return { rejections };
}
