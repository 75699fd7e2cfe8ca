import { KEPT_PER_CODE, type Problem, type ValidationMessage, type ValidationResult } from '@rowmill/core';

type Said = Pick<ValidationResult, 'messages' | 'groups'>;

/** What a split's messages add to the run's. What is about no row in particular is said by every split, and counts once. */
export function newIn(split: Said, run: Said, failure?: Problem): Said {
  const isRepeat = ({ code, message, file, row }: ValidationMessage) =>
    row === undefined &&
    run.messages.some((other) => other.code === code && other.message === message && other.file === file);
  const kept = new Map<string, number>();
  const count = ({ code }: ValidationMessage) =>
    kept.set(code, (kept.get(code) ?? 0) + 1).get(code) as number;
  run.messages.forEach(count);
  return {
    messages: split.messages.filter(
      (each) => !isRepeat(each) && (count(each) <= KEPT_PER_CODE || each.message === failure?.message),
    ),
    groups: split.groups.filter(({ first }) => !isRepeat(first)),
  };
}
