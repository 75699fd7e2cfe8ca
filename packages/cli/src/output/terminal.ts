import { type Logger, type LogLevel, printable } from '@rowmill/core';
import type { Progress } from '@rowmill/engine';
import { progressLine } from './progress-line.js';

export const LOG_LEVELS = ['debug', 'info', 'warning', 'error', 'critical'] as const;

const ERASE_LINE = '\r\x1b[K';
const REDRAW_MS = 100;

/** Standard error, where all but data and JSON goes. Whatever it prints has its control characters escaped. */
export class Terminal implements Logger {
  readonly #hasProgress: boolean;
  #nextRedraw = performance.now() + 2 * REDRAW_MS;
  #isDrawn = false;

  constructor(private readonly level: LogLevel) {
    this.#hasProgress = process.stderr.isTTY && process.env.TERM !== 'dumb' && this.shows('warning');
  }

  shows(level: LogLevel): boolean {
    return LOG_LEVELS.indexOf(level) >= LOG_LEVELS.indexOf(this.level);
  }

  log(level: LogLevel, message: string): void {
    if (this.shows(level)) this.print(`${level}: ${message}`);
  }

  /** Good news, which `--log-level error` does without. */
  say(line: string): void {
    if (this.shows('warning')) this.print(line);
  }

  print(line: string): void {
    this.endProgress();
    process.stderr.write(`${printable(line)}\n`);
  }

  /** What a command was asked for, on standard output. */
  output(lines: readonly string[]): void {
    process.stdout.write(lines.map((line) => `${printable(line)}\n`).join(''));
  }

  json(value: unknown): void {
    // JSON.stringify escapes the ASCII control characters, and `printable` spells the others as JSON does.
    process.stdout.write(`${JSON.stringify(value, null, 2).split('\n').map(printable).join('\n')}\n`);
  }

  progress(progress: Progress): void {
    if (!this.#hasProgress || performance.now() < this.#nextRedraw) return;
    this.#nextRedraw = performance.now() + REDRAW_MS;
    this.#isDrawn = true;
    process.stderr.write(ERASE_LINE + progressLine(progress, process.stderr.columns || 80));
  }

  endProgress(): void {
    if (this.#isDrawn) process.stderr.write(ERASE_LINE);
    this.#isDrawn = false;
  }
}
