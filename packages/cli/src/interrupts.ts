import { EXIT } from './exit.js';

const SIGNALS = ['SIGINT', 'SIGTERM'] as const;
const LAST_WRITES_MS = 200;

/** Turns the first SIGINT or SIGTERM into a cancellation. A second ends the process at once. */
export class Interrupts {
  readonly #controller = new AbortController();
  #received: (typeof SIGNALS)[number] = 'SIGINT';

  constructor() {
    const interrupt = (signal: (typeof SIGNALS)[number]) => {
      for (const each of SIGNALS) process.off(each, interrupt);
      this.#received = signal;
      this.#controller.abort();
    };
    for (const signal of SIGNALS) process.on(signal, interrupt);
  }

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  /** Gives the exit code. If a read or write is still stuck, as on an idle pipe, the signal itself ends the process. */
  exit(): number {
    setTimeout(() => process.kill(process.pid, this.#received), LAST_WRITES_MS).unref();
    return EXIT[this.#received];
  }
}
