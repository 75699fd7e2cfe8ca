import type { BuildContext, Logger, Registry } from '@rowmill/core';
import type { KeyPath } from '@rowmill/core/advanced';
import { ConfigError, type ConfigProblem } from './config-error.js';
import type { ExpandedDocument } from './each-table/expanded-document.js';
import type { References } from './references/references.js';
import type { RuntimeOptions } from './runtime-options.js';
import type { UserCode } from './user-code.js';

/** A document whose plugins are loaded. It holds what all the passes over that document share. */
export interface Opened extends Pick<BuildContext, 'shared'> {
  /** The references of the document as it was written. */
  readonly references: References;
  readonly registry: Registry;
  readonly userCode: UserCode;
  readonly runtime: RuntimeOptions;
  /** It is left out for `validate`. */
  readonly environment?: RuntimeOptions['environment'];
  readonly problems: ConfigProblem[];
  /** Adds to what the builder's own `redact` takes out. */
  addRedaction(redact: (text: string) => string): void;
}

/** Gives the functions that add to a list of a document's problems, and that fail if it has any. */
export function problemsOf(
  document: ExpandedDocument,
  redact: (text: string) => string,
  problems: ConfigProblem[],
) {
  return {
    complain(this: void, at: KeyPath, given: string) {
      const [path, message] = [document.expansion?.placeOf(at) ?? at, redact(given)];
      // Every table meets a problem with `each_table` again.
      const isKnown = (other: ConfigProblem) =>
        other.message === message && other.path.join() === path.join();
      if (!document.expansion || !problems.some(isKnown))
        problems.push({ path, message, position: document.locate?.(at) });
    },
    stopAtProblems: () => {
      if (problems.length > 0) throw new ConfigError(problems, document.file);
    },
  };
}

export function redacting(logger: Logger, redact: (text: string) => string): Logger {
  return { log: (level, message) => logger.log(level, redact(message)) };
}
