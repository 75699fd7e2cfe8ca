import { hash } from 'node:crypto';
import { type JsonForm, jsonOf } from '@rowmill/columns/internal';
import type { DeadLetter } from '@rowmill/core';
import { isJsonText, type Reading, withoutPasswords } from '@rowmill/core/advanced';
import { readingText } from './reading.js';

export const FORMAT_VERSION = 1;

/** An entry's line, with what tells it from the others in a file. */
export interface NewEntry {
  readonly id: string;
  readonly destination?: string;
  readonly text: string;
}

/** Gives a function that turns each dead letter into its entry in the file. */
export function entryMaker(): (deadLetter: DeadLetter) => NewEntry {
  let last: { reading: Reading; text: string } | undefined;

  return (deadLetter) => {
    const { run, pipeline, destination, fixed, stage, line, row, omitted, omittedEmpty, ref } = deadLetter;
    const [table, file] = [
      withoutPasswords(deadLetter.table),
      deadLetter.file && withoutPasswords(deadLetter.file),
    ];
    const original =
      'record' in deadLetter
        ? `"record":${toJson(deadLetter.record)}`
        : `"raw":${toJson(omitted ? null : deadLetter.raw)}`;
    const id = hash('sha256', JSON.stringify([table, file, row]) + original + (fixed ?? '')).slice(0, 32);
    if (last?.reading !== deadLetter.reading)
      last = { reading: deadLetter.reading, text: readingText(deadLetter.reading) };
    const messages = messagesOf(deadLetter);
    const about = {
      version: FORMAT_VERSION,
      id,
      destination,
      run,
      pipeline,
      fixed,
      table,
      stage,
      file,
      line,
      row,
      messages,
      attempts: 0,
      ref,
    };
    // Only the values need the slower `toJson`, and only once.
    const members = [JSON.stringify(about).slice(1, -1), original];
    if (omitted?.length) members.push(`"omitted":${JSON.stringify(omitted)}`);
    if (omittedEmpty?.length) members.push(`"omitted_empty":${JSON.stringify(omittedEmpty)}`);
    return { id, destination, text: `{${members.join()},"read_as":"${last.text}"}\n` };
  };
}

/** Gives a dead letter's messages in the form that its entry stores. */
export function messagesOf({ messages }: DeadLetter) {
  return messages.map(({ severity, code, column, relation, message, problem, hint }) => ({
    severity,
    code,
    column,
    relation,
    message: withoutPasswords(message),
    problem: problem && withoutPasswords(problem),
    hint: hint && withoutPasswords(hint),
  }));
}

/** Writes a value as JSON. What JSON has no exact spelling for becomes the text that Rowmill would read it from. */
export function toJson(value: unknown): string {
  return jsonOf(value, storedForm) as string;
}

/** Gives the form in which a value is stored. An entry's id is a hash of its text, so the forms must stay as they are. */
function storedForm(value: unknown): JsonForm {
  if (typeof value === 'bigint' || (typeof value === 'number' && !Number.isFinite(value)))
    return `"${value}"`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value) ?? 'null';
  if (Array.isArray(value) || value instanceof Map || value instanceof Set) return { items: value };
  if (value instanceof Date) return JSON.stringify(value.toJSON() ?? String(value));
  if (isJsonText(value)) return value.jsonText;
  // A record of text is the usual case, and the built-in function is faster for it.
  if (Object.values(value).every((part) => typeof part === 'string' || part === null) && !('toJSON' in value))
    return JSON.stringify(value);
  return { members: Object.entries(value).filter(([, part]) => part !== undefined) };
}
