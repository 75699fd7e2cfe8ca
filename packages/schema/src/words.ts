import type { Column } from './column.js';

/** Words a broken rule for a screen. The column's own `message` and `description` come before ours. */
export function wordsFor(
  { options }: Column,
  problem: string,
  hint?: string,
): { problem: string; hint?: string } {
  return { problem: options.message ?? problem, hint: options.description ?? hint };
}
