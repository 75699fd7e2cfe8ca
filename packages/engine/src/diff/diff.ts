import type { DiffResult } from './diff-result.js';
import type { DiffOptions } from './options.js';

/**
 * Compares two tables by value, in bounded memory and whatever the order of their rows. Like `Pipeline.run`, it resolves
 * to a result for all that data or the outside world can cause.
 *
 * @example
 * const result = await diff({ a: file, b: table, key: ['id'], workspace: new LocalWorkspace() });
 * if (!result.isSame) console.error(result.status, result.rows);
 */
export async function diff(options: DiffOptions): Promise<DiffResult> {
  return (await import('./run-comparison.js')).diffSources(options);
}
