import { type ListedProblems, ProblemList, withRoom } from '@rowmill/columns/internal';
import type { CellFailure } from '@rowmill/columns/text';
import type { Rejection } from '@rowmill/core';

export interface PackedFailures {
  readonly rows: Uint32Array;
  readonly problems: ListedProblems<Rejection>;
}

/** Collects a chunk's failures in little memory, since every value may fail and several chunks are decoded ahead. */
export class Failures {
  readonly #problems = new ProblemList<Rejection>();
  #rows = new Uint32Array(0);

  add({ index, problem }: CellFailure): void {
    this.#rows = withRoom(this.#rows, this.#problems.size + 1);
    this.#rows[this.#problems.size] = index;
    this.#problems.add(problem);
  }

  /** The failures as plain data, which `unpackFailures` reads on any thread. */
  get packed(): PackedFailures {
    return { rows: this.#rows, problems: this.#problems.listed };
  }
}

export function* unpackFailures({ rows, problems }: PackedFailures): Generator<CellFailure> {
  const list = new ProblemList(problems);
  for (let at = 0; at < list.size; at++) yield { index: rows[at], problem: list.at(at) };
}
