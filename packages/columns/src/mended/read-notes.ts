import { Field, Schema, Utf8 } from 'apache-arrow';
import type { ReadContext } from '@rowmill/core';
import type { Profile } from '@rowmill/core/advanced';
import type { ColumnEvidence } from '../infer/evidence.js';
import type { TableEvidence } from '../infer/merge-columns.js';
import { type ReadAgain, unheard } from '../infer/respelled.js';
import { piecesOf } from '../kernels/pieces.js';
import { textsOf } from '../text/text-columns.js';
import { columnKey, noteIn, PROBLEMS_COLUMN, type RowNote } from './row-note.js';

/** Returns the profiles with what each mended file's notes say of its columns. Other files are not read again. */
export async function withNotes(
  profiles: readonly Profile[],
  context: ReadContext,
  readAgain: ReadAgain,
): Promise<Profile[]> {
  const noted = [...profiles];
  for (const [at, profile] of profiles.entries()) {
    const table = profile.evidence as TableEvidence;
    const index = table.columns.findIndex(({ name }) => name === PROBLEMS_COLUMN);
    if (index < 0) continue;
    const schema = new Schema(table.columns.map(({ name }) => new Field(name, new Utf8(), true)));
    const note = await firstNote(readAgain(at, { schema, layout: profile.layout }, unheard(context)), index);
    const columns = table.columns.map((column) => ({
      ...column,
      evidence: withoutForcedText(column.evidence),
      noted: note?.columns.get(columnKey(column.name)),
    }));
    // Without a note, the original may have had decimal commas, so `1.234` is in doubt as it is among semicolons.
    noted[at] = { ...profile, evidence: { ...table, columns, delimiter: note ? table.delimiter : ';' } };
  }
  return noted;
}

/** Every value went out as text, so a formula guard before `-3` doesn't say that its column is text. */
function withoutForcedText(evidence: ColumnEvidence): ColumnEvidence {
  const kinds = { ...evidence.kinds };
  delete kinds.forcedText;
  return { ...evidence, kinds };
}

async function firstNote(batches: ReturnType<ReadAgain>, index: number): Promise<RowNote | undefined> {
  for await (const { table } of batches) {
    for (const { columns } of piecesOf(table, [index])) {
      const text = textsOf(columns[0]).find((problems) => noteIn(problems));
      if (text) return noteIn(text);
    }
  }
  return undefined;
}
