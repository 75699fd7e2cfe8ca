import type { Schema } from 'apache-arrow';
import { packSchema, unpackSchema } from '@rowmill/columns/internal';
import type { ReadContext, TabularReader } from '@rowmill/core';
import { cannotGoOn, counted, jsonNote, lastNote } from '@rowmill/core/advanced';
import { type Choice, type InputFile, keyOf } from '../read/input-file.js';
import { type Open, openListed } from '../read/open-files.js';
import { countOldRows } from './count-old-rows.js';
import { digestOf, findEarlierContent, unpackedDigestOf } from './earlier-content.js';
import { cursorIn, type DueFile, type SeenFile, storedCursor } from './file-cursor.js';

/** Each earlier content that is looked for costs a pass over the file. */
const MOST_CUTS = 3;

/** What choosing needs to know of a file source. */
export interface FileSet {
  /** The folder that the files are looked for in. */
  readonly folder: string;
  readonly onlyNew: boolean;
  readonly open: Open;
  readonly readerOf: (input: InputFile) => TabularReader;
}

/** A file that is there now, with what the state is to remember of it. */
interface Found {
  readonly input: InputFile;
  readonly file: DueFile;
}

/** Chooses what a run with saved state reads of a source's files. A local run and a distributed one both choose here. */
export async function chooseFiles(
  inputs: readonly InputFile[],
  source: FileSet,
  context: ReadContext,
): Promise<Choice> {
  const { state } = context;
  const isFinished = state?.phase === 'finished';
  const { files: loaded, columns: packed } = cursorIn(state?.cursor);
  const notes = context.notes?.('files');
  const note = lastNote<unknown>(notes);
  const begun = note === undefined ? undefined : cursorIn(note).files;

  const earlier = begun ?? (isFinished ? loaded : undefined);
  const present = await (earlier
    ? findAgain(inputs, earlier, source, context)
    : findAll(inputs, loaded, source, context));
  const due = earlier || !source.onlyNew ? present : await newAmong(present, loaded, source, context);
  if (!earlier) notes?.add(jsonNote(storedCursor({ files: due.map(({ file }) => file) })));

  const files = isFinished ? [] : due.map((found) => toRead(found, context));
  context.readsWhole?.(files.map(({ path }) => path));
  const remember = (schema?: Schema) => {
    const columns =
      context.readsWhole && (schema ? Buffer.from(packSchema(schema)).toString('base64') : packed);
    // With no columns known the sink is not opened, so an emptied file stays due until its earlier rows can be removed.
    const isLeft = context.readsWhole && !columns && loaded.length > 0;
    // A content that is loaded again becomes its file's latest.
    const again = new Set(isLeft ? [] : due.map(({ file }) => contentOf(file)));
    const all = [
      ...(source.onlyNew ? loaded.filter((file) => !again.has(contentOf(file))) : []),
      ...(isLeft ? [] : present.map(({ file }) => seenOf(file))),
    ];
    const contents = [...new Map(all.map((file) => [contentOf(file), file])).values()];
    const summary = `${counted(new Set(all.map(({ key }) => key)).size, 'file')} loaded`;
    state?.setCursor(storedCursor({ files: contents, folder: keyOf(source.folder), columns }), summary);
  };
  const earlierColumns =
    packed && context.readsWhole ? unpackSchema(Buffer.from(packed, 'base64')) : undefined;
  return { files, remember, earlierColumns };
}

/** Identifies each file's present content. A file is hashed only if the state doesn't have its version. */
async function findAll(
  inputs: readonly InputFile[],
  known: readonly SeenFile[],
  { open, onlyNew }: FileSet,
  context: ReadContext,
): Promise<Found[]> {
  const byVersion = new Map(known.map((file) => [`${file.version} ${file.key}`, file]));
  const latest = new Map(known.map(({ key, version }) => [key, version]));
  const found: Found[] = [];
  for (const input of inputs) {
    const key = keyOf(input.path, input.variant);
    // `min_age` has opened the file already.
    const { listed } = input;
    const unchanged = listed?.version && byVersion.get(`${listed.version} ${key}`);
    if (unchanged) {
      found.push({ input, file: { ...unchanged, size: listed.size } });
      continue;
    }
    const opened = await openListed(input, (path) => open(path, latest.get(key)));
    try {
      const { version, size, extension } = opened;
      let file = version ? byVersion.get(`${version} ${key}`) : undefined;
      if (!file) {
        const unpacked = onlyNew ? await unpackedDigestOf(opened, context) : undefined;
        file = { key, version, ...(await digestOf(opened, context)), unpacked };
      }
      found.push({ input: { ...input, extension, listed: { version, size } }, file: { ...file, size } });
    } finally {
      // A file that is still being written looks damaged, and that is the likelier cause of a failure.
      await Promise.resolve(opened.assertUnchanged?.()).finally(() => opened.close());
    }
  }
  return found;
}

/**
 * Finds the very contents that a checkpoint was reading, or fails with `SOURCE_CHANGED`. With `only_new`, files and rows
 * that have come since are left for the next run.
 */
async function findAgain(
  inputs: readonly InputFile[],
  begun: readonly DueFile[],
  source: FileSet,
  context: ReadContext,
): Promise<Found[]> {
  const missing = new Map(begun.map((file) => [file.key, file]));
  const wanted = source.onlyNew
    ? inputs.filter(({ path, variant }) => missing.has(keyOf(path, variant)))
    : inputs;
  const found: Found[] = [];
  for (const { input, file } of await findAll(wanted, begun, source, context)) {
    const before = missing.get(file.key);
    missing.delete(file.key);
    if (before?.hash === file.hash) {
      found.push({ input, file: { ...before, ...file } });
      continue;
    }
    const excerpt = before && source.onlyNew && (await excerptIn(input, before, source, context));
    if (!before || !excerpt)
      throw cannotGoOn('SOURCE_CHANGED', 'this file has changed or come since the checkpoint', input.path);
    found.push({ input: { ...input, excerpt }, file: before });
  }
  if (missing.size === 0) return found;
  const why = `${counted(missing.size, 'file')} that the checkpoint had can no longer be found here`;
  throw cannotGoOn('SOURCE_CHANGED', why, source.folder || './');
}

/** Leaves out the contents that earlier runs loaded, and works out how each other file of a known path has changed. */
async function newAmong(
  present: readonly Found[],
  loaded: readonly SeenFile[],
  source: FileSet,
  context: ReadContext,
): Promise<Found[]> {
  const histories = new Map<string, SeenFile[]>();
  for (const file of loaded) if (!histories.get(file.key)?.push(file)) histories.set(file.key, [file]);
  // Only an append holds more than a file's latest values. In any other sink, a file that goes back to older ones must be loaded again.
  const isLoaded = ({ key, hash }: SeenFile) =>
    histories
      .get(key)
      ?.slice(context.sinkMode === 'append' ? 0 : -1)
      .some((each) => each.hash === hash);
  const due: Found[] = [];
  for (const { input, file } of present.filter((found) => !isLoaded(found.file))) {
    // Where a file takes the place of its earlier rows, it doesn't matter how it has changed.
    const history = (!context.readsWhole && histories.get(file.key)) || [];
    const before = history.at(-1);
    // The latest content must still be there. If it isn't, rows that were loaded after an older one would count as new.
    let excerpt = before && (await excerptIn(input, before, source, context));
    for (const longer of excerpt ? contentsBeforeCuts(history) : []) {
      const restored = await excerptIn(input, longer, source, context);
      excerpt = restored ?? excerpt;
      if (restored) break;
    }
    const oldRows =
      excerpt && (await countOldRows(input, excerpt, source.open, source.readerOf(input), context));
    due.push({ input, file: { ...file, oldRows, hasChanged: before && oldRows === undefined } });
  }
  if (due.length < present.length) {
    const message = `skipped ${counted(present.length - due.length, 'file')} that earlier runs loaded`;
    context.report({ severity: 'info', code: 'ALREADY_LOADED', message });
  }
  return due;
}

/**
 * The last few contents that a file had just before it was cut short, if they are longer than its latest, longest first.
 * A file that is then restored has their rows again, and those are loaded already.
 */
function contentsBeforeCuts(history: readonly SeenFile[]): SeenFile[] {
  const sizeOf = ({ size = 0, unpacked }: SeenFile) => unpacked?.size ?? size;
  const latest = sizeOf(history[history.length - 1]);
  return history
    .filter((file, at) => sizeOf(file) > latest && sizeOf(file) > sizeOf(history[at + 1]))
    .slice(-MOST_CUTS)
    .sort((a, b) => sizeOf(b) - sizeOf(a));
}

/** Reports how a file relates to what is loaded, and gives what to read of it. */
function toRead({ input, file: { oldRows, hasChanged } }: Found, context: ReadContext): InputFile {
  const appends = context.sinkMode === 'append';
  if (hasChanged) {
    const outcome = appends
      ? 'The rows that it gave before are still in the sink, so check for repeats.'
      : 'Rows that it no longer has are still in the sink.';
    const message = `this file has changed since it was loaded, and not just by new rows at its end, so all of it is loaded again. ${outcome}`;
    context.report({ severity: 'warning', code: 'FILE_CHANGED', file: input.path, message });
  }
  if (!appends || !oldRows) return input;
  const message = `this file has grown, so the ${counted(oldRows, 'row')} that earlier runs read of it ${oldRows === 1 ? 'is' : 'are'} skipped`;
  context.report({ severity: 'info', code: 'ALREADY_LOADED', file: input.path, message });
  return { ...input, oldRows };
}

async function excerptIn(input: InputFile, earlier: SeenFile, { open }: FileSet, context: ReadContext) {
  return findEarlierContent(await openListed(input, open), earlier, context);
}

function seenOf({ key, version, hash, size, unpacked }: DueFile): SeenFile {
  return { key, version, hash, size, unpacked };
}

function contentOf({ key, hash }: SeenFile): string {
  return `${hash} ${key}`;
}
