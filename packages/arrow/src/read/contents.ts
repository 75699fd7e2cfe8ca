import type { Schema } from 'apache-arrow';
import { Footer } from 'apache-arrow/ipc/metadata/file';
import { ReaderError } from '@rowmill/core';
import { FILE_START, int32At, MAGIC, MARKER } from '../framing.js';
import { checkMetadata } from './check-metadata.js';
import { cutShort, damaged, decoding, unsupported } from './errors.js';
import { type Frame, isSchema, type Messages } from './messages.js';

/** What an input holds, as its metadata says. */
export interface Contents {
  readonly schema: Schema;
  /** Where each record batch and dictionary starts, in the order in which they must be decoded. */
  readonly offsets: readonly number[];
  readonly rows: number;
}

/** Goes through an input's metadata without reading its rows, so that one that is cut short gives none. */
export async function contentsOf(messages: Messages): Promise<Contents> {
  const head = Buffer.from(await messages.read(0, Math.min(messages.size, FILE_START.length)));
  if (head.equals(FILE_START)) return contentsOfFile(messages);
  if (head.length >= 4 && int32At(head, 0) === MARKER) return contentsOfStream(messages);
  if (head.toString('latin1').startsWith('FEA1'))
    throw unsupported(
      'version 1 of Feather',
      "Have the file written as version 2, with Arrow's write_feather.",
    );
  throw new ReaderError(
    'MALFORMED_FILE',
    head.length === 0 ? 'this file is empty' : 'this is not Arrow IPC data',
  );
}

/** A file's dictionaries may come after the batches that use them, so its footer gives the order. */
async function contentsOfFile(messages: Messages): Promise<Contents> {
  const lengthAt = messages.size - MAGIC.length - 4;
  const tail = await messages.read(lengthAt, MAGIC.length + 4);
  if (!MAGIC.equals(tail.subarray(4))) throw cutShort();
  const length = int32At(tail, 0);
  const bytes = await messages.metadata(lengthAt - length, length);
  const { schema, offsets } = decoding('its footer', () => {
    checkMetadata(bytes, 'footer');
    const footer = Footer.decode(bytes);
    const blocks = [...footer.dictionaryBatches(), ...footer.recordBatches()];
    return { schema: footer.schema, offsets: blocks.map(({ offset }) => offset) };
  });
  if (new Set(offsets).size < offsets.length) throw damaged('its footer lists a batch twice');
  let rows = 0;
  for (const offset of offsets) rows += rowsIn(await messages.at(offset));
  return { schema, offsets, rows };
}

/** The format lets a stream simply stop, but so does the stream of a program that was killed. The end mark is required. */
async function contentsOfStream(messages: Messages): Promise<Contents> {
  let frame = await messages.at(0);
  const schema = frame.header;
  if (!isSchema(schema)) throw damaged('it has no schema');
  const offsets = [];
  let rows = 0;
  for (let offset = frame.end; (frame = await messages.at(offset)).header; offset = frame.end) {
    offsets.push(offset);
    rows += rowsIn(frame);
  }
  if (frame.end < messages.size)
    throw new ReaderError(
      'MALFORMED_FILE',
      'more data follows the end of this Arrow stream. Put each stream in a file of its own.',
    );
  return { schema, offsets, rows };
}

function rowsIn({ header }: Frame): number {
  if (!header || isSchema(header)) throw damaged('a message is out of place');
  if (header.length < 0) throw damaged('a length is negative');
  return 'isDelta' in header ? 0 : header.length;
}
