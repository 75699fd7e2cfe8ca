import type { LogLevel } from '@rowmill/core';
import { printable, withoutPasswords } from '@rowmill/core/advanced';

export const LOG_FORMATS = ['text', 'json'] as const;

/** Writes to standard error itself. It is set only with `--log-format json`. */
let write: ((text: string) => boolean) | undefined;

export function isLogJson(): boolean {
  return write !== undefined;
}

/** Prints one object of the log. */
export function logJson(level: LogLevel, message: string, details?: object): void {
  const masked = (_key: string, value: unknown) =>
    typeof value === 'string' ? withoutPasswords(value) : value;
  const line = JSON.stringify({ time: new Date().toISOString(), level, message, ...details }, masked);
  // JSON.stringify escapes the ASCII control characters, and `printable` spells the others as JSON does.
  write?.(`${printable(line)}\n`);
}

/** Prints a failure of the command itself, which may have several lines. */
export function printFatal(text: string): void {
  if (write) logJson('critical', text);
  else console.error(text);
}

/**
 * Turns the JSON log on if the arguments ask for it. They are looked at before they are parsed, so that a mistake in them
 * is logged as JSON too. Whatever Node, a driver or a user's module writes to standard error is wrapped likewise.
 */
export function chooseLogFormat(args: readonly string[]): void {
  const isAsked = (arg: string, at: number) =>
    /^--log(-f|F)ormat=json$/.test(arg) || (/^--log(-f|F)ormat$/.test(arg) && args[at + 1] === 'json');
  if (write || !args.some(isAsked)) return;
  const { stderr } = process;
  write = stderr.write.bind(stderr);
  stderr.write = (chunk: string | Uint8Array, ...rest: unknown[]) => {
    const text = Buffer.from(chunk).toString().trimEnd();
    if (text) logJson('warning', text);
    const done = rest.at(-1);
    if (typeof done === 'function') process.nextTick(done);
    return true;
  };
}
