// Beside a dead letter is a list of its rows that have since been loaded. A run claims its rows there before it commits
// and lists them as loaded afterwards, so a claim that stays shows a run that was stopped in between.
import { appendFile, readFile, stat } from 'node:fs/promises';
import { unlessMissing, whileReading, whileWriting } from '../errors.js';

/** Starts each line, and is the version of the list's format. */
const VERSION = '1';
/** Stands in place of a ref, in the line that ends all of a run's claims. */
const ALL = '*';

/** The part of that list which is for one destination. */
export class LoadedList {
  readonly #path: string;

  constructor(
    private readonly file: { absolute: string; name: string },
    private readonly destination: string,
  ) {
    this.#path = `${file.absolute}.loaded`;
  }

  async exists(): Promise<boolean> {
    return (await whileReading(this.file.name, unlessMissing(stat(this.#path)))) !== undefined;
  }

  create(): Promise<void> {
    return this.#append([]);
  }

  /** Returns the refs that are listed as loaded, and the run that has the claim to each ref. */
  async read(): Promise<{ loaded: Set<string>; claims: Map<string, string> }> {
    const text = await whileReading(this.file.name, unlessMissing(readFile(this.#path, 'utf8')));
    const [loaded, claims] = [new Set<string>(), new Map<string, string>()];
    const byRun = new Map<string, string[]>();
    for (const line of text?.split('\n') ?? []) {
      const [version, destination, ref = '', run] = line.split(' ') as (string | undefined)[];
      if (version !== VERSION || destination !== this.destination) continue;
      if (run === undefined) {
        loaded.add(ref);
        claims.delete(ref);
      } else if (ref === ALL) {
        for (const own of byRun.get(run) ?? []) if (claims.get(own) === run) claims.delete(own);
        byRun.delete(run);
      } else if (!claims.has(ref)) {
        claims.set(ref, run);
        if (!byRun.get(run)?.push(ref)) byRun.set(run, [ref]);
      }
    }
    return { loaded, claims };
  }

  /** Claims rows for a run, and returns those that another had claimed first. */
  async claim(refs: readonly string[], run: string): Promise<string[]> {
    await this.#append(refs.map((ref) => `${ref} ${run}`));
    const { claims } = await this.read();
    return refs.filter((ref) => claims.get(ref) !== run);
  }

  /** Lists rows as loaded, and ends a run's claims. */
  settle(loaded: Iterable<string>, run?: string): Promise<void> {
    return this.#append([...loaded, ...(run === undefined ? [] : [`${ALL} ${run}`])]);
  }

  #append(facts: readonly string[]): Promise<void> {
    // A line starts with its line break, so that it never joins one that a crash cut short.
    const text = facts.map((fact) => `\n${VERSION} ${this.destination} ${fact}`).join('');
    return whileWriting(this.file.name, appendFile(this.#path, text, { mode: 0o600, flush: true }));
  }
}
