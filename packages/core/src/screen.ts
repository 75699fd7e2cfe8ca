import { withoutPasswords } from './passwords.js';

interface Said {
  readonly code: string;
  readonly message: string;
  readonly cell?: string;
  readonly problem?: string;
  readonly hint?: string;
  readonly value?: string;
}

const LONGEST_VALUE = 1000;
/** Matches a sentence. A full stop inside quotes doesn't end one. */
const SENTENCE = /(?:"[^"]*"|[^.?!]|[.?!](?! [A-Z]|$))+[.?!]?/g;
/** Matches the name of an option or a flag, and the advice that only a pipeline's author can follow. */
const FOR_DEVELOPERS =
  /[a-z]_[a-z]|--[a-z]|\b(?:[Ss]et|[Dd]eclared?|pipeline|checkpoint|sink|mode|omit|omitted)\b|^Until then/;

const REPEATED = {
  problem: 'Another row already has this value',
  hint: 'Remove the row, or correct the value.',
};

/** The words for the codes whose messages are written for a pipeline's author from their first sentence on. */
const WORDS: Record<string, Pick<Said, 'problem' | 'hint'> | undefined> = {
  TOO_MANY_REJECTS: { problem: 'Too many rows have problems', hint: 'Check that this is the right file.' },
  UNEXPECTED_COLUMN: {
    problem: 'The file has a column that is not expected',
    hint: 'Remove the column, or correct its name.',
  },
  BAD_ENCODING: {
    problem: 'The file has characters that could not be read',
    hint: 'Save it as CSV UTF-8, and send it again.',
  },
  MAYBE_LOADED: { problem: 'This row may have been loaded already', hint: 'Check before you send it again.' },
  PK_DUPLICATE: REPEATED,
  DUPLICATE_VALUE: REPEATED,
  PATTERN_MISMATCH: { problem: 'This is not written as the column requires' },
  PATTERN_TIMEOUT: { problem: 'This value could not be checked', hint: 'Try a shorter value.' },
  PROCESSOR_FAILED: { problem: 'This row could not be processed' },
  STALE_REPLAY: {
    problem: 'A row with this key is already loaded, and may be newer',
    hint: 'Send the row in a new file if it should replace that one.',
  },
};

/** Gives a message's words and value for the person who supplied the data, with any passwords masked. */
export function forScreen(said: Said): { problem: string; hint?: string; value?: string } {
  const { problem = 'There is a problem here', hint } =
    said.problem === undefined ? (WORDS[said.code] ?? wordsIn(said)) : said;
  const value = said.value && withoutPasswords(said.value.slice(0, 8 * LONGEST_VALUE));
  const advice = said.hint ?? hint;
  return {
    problem: withoutPasswords(problem),
    hint: advice && withoutPasswords(advice),
    value: value && value.length > LONGEST_VALUE ? `${value.slice(0, LONGEST_VALUE)}…` : value,
  };
}

function wordsIn({ message, cell }: Said): Pick<Said, 'problem' | 'hint'> {
  const text = cell && message.startsWith(`${cell}: `) ? message.slice(cell.length + 2) : message;
  const [first = '', ...rest] = (text.slice(0, 4 * LONGEST_VALUE).match(SENTENCE) ?? []).map((each) =>
    each.trim(),
  );
  const isFit = (sentence: string) =>
    sentence !== '' && !FOR_DEVELOPERS.test(sentence.replace(/"[^"]*"/g, ''));
  return {
    problem: isFit(first) ? first[0].toUpperCase() + first.slice(1).replace(/\.$/, '') : undefined,
    hint: rest.filter(isFit).join(' ') || undefined,
  };
}
