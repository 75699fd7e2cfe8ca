// Beside a dead letter is a list of its rows that have since been loaded. A run claims its rows there before it commits
// and lists them as loaded afterwards, so a claim that stays shows a run that was stopped in between.
import { appendFile, open, stat } from 'node:fs/promises';
import { unlessMissing, whileReading, whileWriting } from '../errors.js';
import { linesIn } from './lines.js';

/** Starts each line, and is the version of the list's format. */
const VERSION = '1';
/** Stands in place of a ref, in the line that ends all of a run's claims. */
const ALL = '*';

/** Refs, in pieces, since there may be millions. */
type Refs = AsyncIterable<readonly string[]> | Iterable<readonly string[]>;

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

  /** Returns the refs that are listed as loaded. */
  async loaded(): Promise<Set<string>> {
    const loaded = new Set<string>();
    await this.#read((ref, run) => run === undefined && loaded.add(ref));
    return loaded;
  }

  /** Claims rows for a run. Of those rows, the set that it returns has the ones that another run had claimed first. */
  async claim(refs: Refs, run: string): Promise<Set<string>> {
    // Only the claims that had not ended by now can be in the way, and usually there are none.
    const ends = new Map<string, number>();
    await this.#read((ref, other, line) => ref === ALL && other !== undefined && ends.set(other, line));
    for await (const piece of refs) await this.#append(piece.map((ref) => `${ref} ${run}`));
    const contested = new Set<string>();
    await this.#read((ref, other, line) => {
      if (other !== undefined && other !== run && line > (ends.get(other) ?? -1)) contested.add(ref);
    });
    if (contested.size > 0)
      for (const [ref, holder] of await this.#holders(contested)) if (holder === run) contested.delete(ref);
    return contested;
  }

  /** Lists rows as loaded, and ends a run's claims. */
  async settle(loaded: Refs, run?: string): Promise<void> {
    for await (const piece of loaded) await this.#append(piece);
    if (run !== undefined) await this.#append([`${ALL} ${run}`]);
  }

  /** Returns the run that has the claim to each of these refs. */
  async #holders(refs: ReadonlySet<string>): Promise<Map<string, string>> {
    const claims = new Map<string, string>();
    const byRun = new Map<string, string[]>();
    await this.#read((ref, run) => {
      if (run === undefined) claims.delete(ref);
      else if (ref === ALL) {
        for (const own of byRun.get(run) ?? []) if (claims.get(own) === run) claims.delete(own);
        byRun.delete(run);
      } else if (refs.has(ref) && !claims.has(ref)) {
        claims.set(ref, run);
        if (!byRun.get(run)?.push(ref)) byRun.set(run, [ref]);
      }
    });
    return claims;
  }

  /** Passes on each of the destination's facts in order. One with no run says that its row is loaded. */
  async #read(take: (ref: string, run: string | undefined, line: number) => unknown): Promise<void> {
    const handle = await whileReading(this.file.name, unlessMissing(open(this.#path)));
    if (!handle) return;
    const readAll = async () => {
      let line = 0;
      for await (const lines of linesIn(handle))
        for (const text of lines) {
          const [version, destination, ref = '', run] = text.toString().split(' ') as (string | undefined)[];
          if (version === VERSION && destination === this.destination) take(ref, run, line++);
        }
    };
    await whileReading(
      this.file.name,
      readAll().finally(() => handle.close()),
    );
  }

  #append(facts: readonly string[]): Promise<void> {
    // A line starts with its line break, so that it never joins one that a crash cut short.
    const text = facts.map((fact) => `\n${VERSION} ${this.destination} ${fact}`).join('');
    return whileWriting(this.file.name, appendFile(this.#path, text, { mode: 0o600, flush: true }));
  }
}
