import type { Rejection } from '@rowmill/core';
import type { CellFailure } from '../text/decode.js';
import { type ListedProblems, ProblemList, withRoom } from './problem-list.js';

export interface PackedFailures {
  readonly rows: Uint32Array;
  readonly problems: ListedProblems<Rejection>;
}

/** Collects a batch's failures in little memory, since every value may fail and several batches are decoded ahead. */
export class CellFailures implements Iterable<CellFailure> {
  readonly #problems: ProblemList<Rejection>;
  #rows: Uint32Array;

  /** @param packed The failures that another thread collected, to read them here. */
  constructor(packed?: PackedFailures) {
    this.#problems = new ProblemList(packed?.problems);
    this.#rows = packed?.rows ?? new Uint32Array(0);
  }

  add({ index, problem }: CellFailure): void {
    this.#rows = withRoom(this.#rows, this.#problems.size + 1);
    this.#rows[this.#problems.size] = index;
    this.#problems.add(problem);
  }

  get packed(): PackedFailures {
    return { rows: this.#rows, problems: this.#problems.listed };
  }

  *[Symbol.iterator](): Generator<CellFailure> {
    for (let at = 0; at < this.#problems.size; at++)
      yield { index: this.#rows[at], problem: this.#problems.at(at) };
  }
}
