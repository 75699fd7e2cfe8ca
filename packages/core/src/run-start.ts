import type { RunIdentity } from './contracts/context.js';

/** Returns when a run began, to the millisecond. Like its id, that is the same on a resumed run and on all workers. */
export function startOfRun({ id }: Pick<RunIdentity, 'id'>): Date {
  return new Date(Number.parseInt(id.slice(0, 8) + id.slice(9, 13), 16));
}
