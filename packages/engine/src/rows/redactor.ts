import type { DeadLetter, Finding } from '@rowmill/core';
import { RunResult } from '../run-result.js';

/** Keeps secrets, such as the values of variables, out of what a run says and stores about its rows. Rows stay as they are. */
export interface Redactor {
  /** Gives a text without the secrets. Redacting it again changes nothing. */
  readonly redact: (text: string) => string;
  /** As `redact`, for a name that is stored and compared later. Different names stay different. */
  readonly pseudonym: (name: string) => string;
  /** Gives the name that a pseudonym stands for. It gives the pseudonym itself if the secrets have changed since. */
  readonly reveal?: (pseudonym: string) => string;
}

export function redactFinding(finding: Finding, redactor?: Redactor): Finding {
  if (!redactor) return finding;
  const [{ file, column }, { redact }] = [finding, redactor];
  return { ...redactWords(finding, redactor), file: file && redact(file), column: column && redact(column) };
}

function redactWords(finding: Finding, { redact }: Redactor): Finding {
  const [problem, hint, value, header, cell] = (['problem', 'hint', 'value', 'header', 'cell'] as const).map(
    (key) => finding[key] && redact(finding[key]),
  );
  return Object.assign({}, finding, { message: redact(finding.message), problem, hint, value, header, cell });
}

export function redactResult(result: RunResult, redactor?: Redactor): RunResult {
  if (!redactor) return result;
  const { tables, validation, raised } = result;
  return new RunResult(
    tables,
    validation.map((finding) => redactFinding(finding, redactor)),
    redactError(raised, redactor),
    result.isFoundByCheck,
    result.changes,
  );
}

/** Changes the error and its causes in place, since callers know an error by its identity and its class. */
export function redactError<Thrown>(error: Thrown, redactor?: Redactor): Thrown {
  if (!redactor) return error;
  const { redact } = redactor;
  const seen = new Set<unknown>();
  for (let at: unknown = error; typeof at === 'object' && at && !seen.has(at); at = (at as Error).cause) {
    seen.add(at);
    for (const key of ['stack', 'message', 'file', 'column', 'path']) {
      const text: unknown = Reflect.get(at, key);
      if (typeof text === 'string' && redact(text) !== text) Reflect.set(at, key, redact(text));
    }
  }
  return error;
}

/** A letter's file is part of its id, so two files must not come to have one name. */
export function redactLetter(letter: DeadLetter, redactor?: Redactor): DeadLetter {
  if (!redactor) return letter;
  const { pseudonym } = redactor;
  const messages = letter.messages.map((finding) => redactWords(finding, redactor));
  return Object.assign({}, letter, { file: letter.file && pseudonym(letter.file), messages });
}
