import type { Logger, LogLevel } from '@rowmill/core';
import { printable, withoutPasswords } from '@rowmill/core/advanced';
import type { Progress } from '@rowmill/engine';
import { isLogJson, logJson } from './json-log.js';
import { progressLine } from './progress-line.js';

export const LOG_LEVELS = ['debug', 'info', 'warning', 'error', 'critical'] as const;

const ERASE_LINE = '\r\x1b[K';
const REDRAW_MS = 100;

/**
 * Prints all of the command's output. It escapes control characters, and masks the passwords of URLs everywhere but in
 * rows.
 */
export class Terminal implements Logger {
  /**
   * Replaces variables' values with `${env:NAME}`. Use it on text from the pipeline or its state. A result is already
   * redacted.
   */
  redact = (text: string): string => text;
  readonly #hasProgress: boolean;
  #nextRedraw = performance.now() + 2 * REDRAW_MS;
  #isDrawn = false;
  /** The tables that have reported progress. */
  readonly #begun = new Set<string>();

  constructor(private readonly level: LogLevel) {
    this.#hasProgress =
      process.stderr.isTTY && process.env.TERM !== 'dumb' && this.shows('warning') && !isLogJson();
  }

  shows(level: LogLevel): boolean {
    return LOG_LEVELS.indexOf(level) >= LOG_LEVELS.indexOf(this.level);
  }

  log(level: LogLevel, message: string): void {
    if (this.shows(level)) this.print(`${level}: ${message}`, { level, message });
  }

  /** Prints a line of status on standard error, unless the log level is `error` or higher. */
  say(line: string, details?: object): void {
    if (this.shows('warning')) this.print(line, { level: 'info', ...details });
  }

  /**
   * Prints a line on standard error, whatever the log level.
   * @param details The members of its object in a JSON log. By default, its level is `error` and its message the line.
   */
  print(line: string, details: { level?: LogLevel; message?: string; [member: string]: unknown } = {}): void {
    if (isLogJson()) return logJson(details.level ?? 'error', line, details);
    this.endProgress();
    process.stderr.write(`${printable(withoutPasswords(line))}\n`);
  }

  /** Prints the lines that a command was asked for on standard output. */
  output(lines: readonly string[]): void {
    this.rows(lines.map(withoutPasswords));
  }

  /** Prints lines with a table's values on standard output. Passwords are not masked in them, since they are data. */
  rows(lines: readonly string[]): void {
    process.stdout.write(lines.map((line) => `${printable(line)}\n`).join(''));
  }

  /**
   * Prints an object as JSON on standard output.
   * @param rows More members for the object. They hold a table's values, so passwords are not masked in them.
   */
  json(value: object, rows?: object): void {
    const masked = JSON.parse(JSON.stringify(value), maskPasswords) as object;
    const text = JSON.stringify(rows ? { ...masked, ...rows } : masked, null, 2);
    // JSON.stringify escapes the ASCII control characters, and `printable` spells the others as JSON does.
    process.stdout.write(`${text.split('\n').map(printable).join('\n')}\n`);
  }

  progress(progress: Progress): void {
    this.#begun.add(progress.table);
    if (!this.#hasProgress || performance.now() < this.#nextRedraw) return;
    this.#nextRedraw = performance.now() + REDRAW_MS;
    this.#isDrawn = true;
    process.stderr.write(ERASE_LINE + progressLine(progress, this.#begun.size, process.stderr.columns || 80));
  }

  endProgress(): void {
    if (this.#isDrawn) process.stderr.write(ERASE_LINE);
    this.#isDrawn = false;
  }
}

/**
 * A reviver for `JSON.parse` that masks the passwords of URLs. Keys are masked too, since a table's name can be a key.
 */
function maskPasswords(_key: string, value: unknown): unknown {
  if (typeof value === 'string') return withoutPasswords(value);
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [withoutPasswords(key), member]));
}
