import { hash } from 'node:crypto';
import { type JsonForm, jsonOf } from '@rowmill/columns/internal';
import type { DeadLetter } from '@rowmill/core';
import { isJsonText, withoutPasswords } from '@rowmill/core/advanced';
import { readingEncoder, type StoredReading } from './reading.js';

const FORMAT_VERSION = 2;

/** An entry's line, with what tells it from the others in a file. */
export interface NewEntry {
  readonly id: string;
  readonly destination?: string;
  readonly reading: StoredReading;
  /** The line up to its `reading`. `linesOf` ends it. */
  readonly start: string;
}

/**
 * Joins entries into lines. A reading is given in full only by the first entry that names it.
 *
 * @param given The digests of the readings that earlier lines have given. More are added to it. Without it,
 *   every entry gives its reading.
 */
export function linesOf(entries: readonly NewEntry[], given?: Set<string>): string {
  let text = '';
  for (const { start, reading } of entries) {
    const full = given?.has(reading.digest) ? '' : `,"read_as":"${reading.text}"`;
    if (full) given?.add(reading.digest);
    text += `${start},"reading":"${reading.digest}"${full}}\n`;
  }
  return text;
}

/** Splits lines that `linesOf` made, and that give all their readings, into their entries. */
export function entriesIn(bytes: Uint8Array): NewEntry[] {
  const readings = new Map<string, StoredReading>();
  const lines = new TextDecoder().decode(bytes).split('\n').slice(0, -1);
  return lines.map((line) => {
    const [, id, destination] = /"id":"(\w+)"(?:,"destination":"(\w+)")?/.exec(line) as string[];
    const end = line.lastIndexOf(',"reading":"');
    const { reading: digest, read_as: text } = JSON.parse(`{${line.slice(end + 1)}`) as Record<
      string,
      string
    >;
    if (text) readings.set(digest, { digest, text });
    return { id, destination, reading: readings.get(digest) as StoredReading, start: line.slice(0, end) };
  });
}

/** Gives a function that turns each dead letter of a list into its entry in the file. */
export function entryMaker(): (deadLetter: DeadLetter, at: number, all: readonly DeadLetter[]) => NewEntry {
  const encode = readingEncoder();
  /** The ids that the current row has got. A processor may have made equal rows of it, and each needs its own. */
  let ids: Set<string> | undefined;
  let lastId = '';

  return (deadLetter, at, all) => {
    const { run, pipeline, destination, fixed, stage, line, row, omitted, omittedEmpty, ref } = deadLetter;
    const [table, file] = [
      withoutPasswords(deadLetter.table),
      deadLetter.file && withoutPasswords(deadLetter.file),
    ];
    const original =
      'record' in deadLetter
        ? `"record":${toJson(deadLetter.record)}`
        : `"raw":${toJson(omitted ? null : deadLetter.raw)}`;
    const hashed =
      'record' in deadLetter && original.includes(':-0')
        ? `"record":${jsonOf(deadLetter.record, hashedForm) as string}`
        : original;
    let id = hash('sha256', JSON.stringify([table, file, row]) + hashed + (fixed ?? '')).slice(0, 32);
    ids = at > 0 && row !== undefined && all[at - 1].row === row ? (ids ?? new Set()).add(lastId) : undefined;
    if (ids?.has(id)) id = hash('sha256', `${id} ${ids.size}`).slice(0, 32);
    lastId = id;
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
    let start = `${JSON.stringify(about).slice(0, -1)},${original}`;
    if (omitted?.length) start += `,"omitted":${JSON.stringify(omitted)}`;
    if (omittedEmpty?.length) start += `,"omitted_empty":${JSON.stringify(omittedEmpty)}`;
    return { id, destination, reading: encode(deadLetter.reading), start };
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
function toJson(value: unknown): string {
  return jsonOf(value, storedForm) as string;
}

function storedForm(value: unknown): JsonForm {
  return Object.is(value, -0) ? '-0' : hashedForm(value);
}

/** Gives the form of a value that an entry's id is a hash of. These forms must stay as they are. */
function hashedForm(value: unknown): JsonForm {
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
