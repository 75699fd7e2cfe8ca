import { ProblemList, withRoom } from '@rowmill/columns/internal';
import type { Finding } from '@rowmill/core';

/** Why each of a table's rejected rows was rejected, for the messages of the rows that are lost with it. */
export class Reasons {
  readonly #findings = new ProblemList<Finding>();
  /** Each row's finding, counted from 1. */
  #numbers = new Uint32Array(0);

  set(row: number, { severity, code, column, message, value }: Finding): void {
    // With the value, the list needn't keep a message that differs in nothing else.
    this.#findings.add({
      severity,
      code,
      column,
      message,
      value: value && message.includes(value) ? value : undefined,
    });
    this.#numbers = withRoom(this.#numbers, row + 1);
    this.#numbers[row] = this.#findings.size;
  }

  get(row: number): Finding | undefined {
    return this.#numbers[row] ? this.#findings.at(this.#numbers[row] - 1) : undefined;
  }
}
