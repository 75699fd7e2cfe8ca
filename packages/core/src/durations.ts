import * as z from 'zod';

const SECONDS = { s: 1, m: 60, h: 3600, d: 86_400 };

/** Returns the seconds in a time such as `90s` or `5m`. A number is seconds already. */
export function secondsIn(duration: string | number): number {
  return typeof duration === 'number'
    ? duration
    : parseFloat(duration) * SECONDS[duration.at(-1) as keyof typeof SECONDS];
}

/** The schema of an option that is a number, or a time such as `5m`. Give its value to `secondsIn`. */
export const durationOption = z.union([
  z.number().min(0).max(1e15),
  z.string().regex(/^\d{1,9}(\.\d{1,6})?[smhd]$/, 'must be a number, or a time such as 90s, 5m, 2h or 1d'),
]);

/** The schema of a duration that a timer is set to. It is at most a week, since a timer overflows within a month. */
export const timeoutOption = durationOption.refine(
  (duration) => secondsIn(duration) > 0 && secondsIn(duration) <= 7 * SECONDS.d,
  'must be more than 0, and at most 7d',
);
