import type { Problem } from '@rowmill/core';
import { release } from '../threads/release.js';

const KEPT_WHOLE = 4096;

type Members = Record<string, unknown>;

/** What a `ProblemList` holds. It is plain data, so it can be sent to another thread. */
export interface ListedProblems<Said> {
  /** The first problems, as they were given. */
  readonly whole: Said[];
  /** Of the later ones, the first of each code and column. */
  readonly models: Said[];
  /** For each later one, the index of its model and where its text ends. */
  words: Uint32Array;
  text: Uint8Array;
  size: number;
}

/**
 * A list of problems that stays small when every cell has one. Past the first few thousand, it keeps only how each differs
 * from the first of its code and column, which is usually its value alone, and keeps that outside the JavaScript heap.
 */
export class ProblemList<Said extends Problem> {
  readonly #models = new Map<string, Map<string | undefined, number>>();
  #text: Buffer;

  /** @param listed What another list holds, to read it here. */
  constructor(
    readonly listed: ListedProblems<Said> = {
      whole: [],
      models: [],
      words: new Uint32Array(0),
      text: new Uint8Array(0),
      size: 0,
    },
  ) {
    this.#text = Buffer.from(listed.text.buffer);
  }

  get size(): number {
    return this.listed.size;
  }

  add(problem: Said): void {
    const { listed } = this;
    const at = 2 * (listed.size++ - KEPT_WHOLE);
    if (at < 0) return void listed.whole.push(problem);
    const model = this.#modelOf(problem);
    const json = JSON.stringify(differenceOf(problem, listed.models[model]));
    const start = at === 0 ? 0 : listed.words[at - 1];
    listed.words = withRoom(listed.words, at + 2);
    if (start + 3 * json.length > listed.text.length) {
      listed.text = withRoom(listed.text, start + 3 * json.length);
      this.#text = Buffer.from(listed.text.buffer);
    }
    listed.words[at] = model;
    listed.words[at + 1] = start + this.#text.write(json, start);
  }

  /** Returns a problem's code and column, which is much quicker than `at`. */
  kindAt(index: number): Pick<Said, 'code' | 'column'> {
    const { whole, models, words } = this.listed;
    return index < KEPT_WHOLE ? whole[index] : models[words[2 * (index - KEPT_WHOLE)]];
  }

  at(index: number): Said {
    const { whole, models, words } = this.listed;
    const at = 2 * (index - KEPT_WHOLE);
    if (at < 0) return whole[index];
    const model = models[words[at]];
    const json = this.#text.toString('utf8', at === 0 ? 0 : words[at - 1], words[at + 1]);
    const difference = JSON.parse(json) as string | Members;
    const problem = Object.assign({}, model) as Members;
    if (typeof difference === 'string') {
      problem.value = difference;
      problem.message = messageWith(difference, model);
    } else for (const key in difference) problem[key] = difference[key] ?? undefined;
    return problem as Said;
  }

  #modelOf(problem: Said): number {
    const { code, column } = problem;
    let columns = this.#models.get(code);
    if (!columns) this.#models.set(code, (columns = new Map<string | undefined, number>()));
    let model = columns.get(column);
    if (model === undefined) columns.set(column, (model = this.listed.models.push(problem) - 1));
    return model;
  }
}

/** Gives the members in which a problem differs from its model, or just its value if the message follows from that. */
function differenceOf(problem: Problem, model: Problem): string | Members {
  const [own, theirs] = [problem, model] as unknown as Members[];
  let others: Members | undefined;
  for (const key in own)
    if (key !== 'value' && key !== 'message' && !isSame(own[key], theirs[key]))
      (others ??= {})[key] = own[key] ?? null;
  for (const key in theirs) if (!(key in own)) (others ??= {})[key] = null;
  const { value, message } = problem;
  if (!others && value !== undefined && message === messageWith(value, model)) return value;
  others ??= {};
  if (value !== model.value) others.value = value ?? null;
  if (message !== model.message) others.message = message;
  return others;
}

function isSame(one: unknown, other: unknown): boolean {
  if (!Array.isArray(one) || !Array.isArray(other)) return one === other;
  return one.length === other.length && one.every((item, at) => item === other[at]);
}

/** Gives a model's message with another value in place of its own. */
function messageWith(other: string, { message, value = '' }: Problem): string {
  const at = message.indexOf(value);
  return at < 0 ? message : message.slice(0, at) + other + message.slice(at + value.length);
}

/** Returns an array of at least this length that starts with the given one's items. That one must not be used again. */
export function withRoom<Items extends Uint8Array | Uint32Array>(items: Items, length: number): Items {
  if (length <= items.length) return items;
  const larger = new (items.constructor as new (length: number) => Items)(2 * length + 1024);
  larger.set(items);
  release([items]);
  return larger;
}
