export const EXIT = {
  success: 0,
  bug: 1,
  usage: 2,
  configuration: 3,
  execution: 4,
  different: 5,
  SIGINT: 130,
  SIGTERM: 143,
} as const;

/** Returns the error for a command line that is itself wrong, which exits with `EXIT.usage`. */
export function usageError(message: string): Error {
  return Object.assign(new Error(message), { code: 'USAGE' });
}
