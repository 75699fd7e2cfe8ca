import type { RunOptions, Settings, Table } from './options.js';
import { keepsState } from './verify.js';

/** The guesses at types that a run's sources have made, and not yet found to be right. */
export class Guesses {
  #open = 0;

  /** Undefined unless the run could be thrown away and made again with nobody the wiser. */
  static async allowedIn(
    tables: readonly Table[],
    settings: Settings,
    options: RunOptions,
  ): Promise<Guesses | undefined> {
    const isWatched = options.observer ?? options.onExplain ?? options.maxRecords;
    if (isWatched !== undefined || keepsState(tables, settings) || settings.onError === 'log_and_continue')
      return undefined;
    for (const { source, rules, processors = [], sink } of tables) {
      const steps = [
        ...(rules?.stages.filter(({ isPure }) => !isPure).flatMap((stage) => stage.steps) ?? []),
        ...processors,
      ];
      if (!steps.every(({ isPure }) => isPure) || !(await source.canReadAgain?.())) return undefined;
      if (sink && !(await sink.leavesNoTrace?.())) return undefined;
    }
    return new Guesses();
  }

  get areOpen(): boolean {
    return this.#open > 0;
  }

  readonly make = (): (() => void) => {
    this.#open++;
    return () => void this.#open--;
  };
}
