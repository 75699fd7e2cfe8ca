// A format whose columns are so many characters wide, written against the published packages alone.
import { Field, Schema, Utf8 } from 'apache-arrow';
import * as z from 'zod';
import {
  cutLines,
  fieldsOf,
  openAsUtf8,
  piecesOf,
  tableOf,
  textColumnOf,
  textsOf,
  toText,
} from '@rowmill/columns';
import { Batch, defineComponent, definePlugin, Origin, ReaderError, WriterError } from '@rowmill/core';

const options = z.strictObject({
  columns: z
    .array(z.string().regex(/^.+:[1-9]\d*$/, 'must be NAME:WIDTH'))
    .min(1)
    .describe('Each column as NAME:WIDTH, in order'),
});

function layoutOf(columns) {
  let end = 0;
  return columns.map((column) => {
    const [, name, width] = /^(.+):(\d+)$/.exec(column);
    return { name, start: end, end: (end += Number(width)) };
  });
}

/** Gives text, and null for a cell of spaces. Declare the columns to give them types. */
export class FixedWidthReader {
  constructor(columns) {
    this.layout = layoutOf(columns);
  }

  async *read(input, context) {
    const { layout } = this;
    const schema = new Schema(layout.map(({ name }) => new Field(name, new Utf8(), true)));
    const file = await openAsUtf8(input, 'utf-8');
    let before = 0;
    yield new Batch(tableOf(schema, []));
    for await (const chunk of cutLines(file, {
      chunkBytes: 2 ** 20,
      longestLine: context.limits.recordBytes,
    })) {
      const first = before + 1;
      const lines = linesOf(chunk, input.name, first, context.limits);
      const cell = (characters, { start, end }) =>
        characters
          .slice(start, end)
          .join('')
          .replace(/^ +|(?<! ) +$/g, '') || null;
      const rows = lines.map((line) => [...line]);
      const columns = layout.map((column) =>
        textColumnOf(rows.map((characters) => cell(characters, column))),
      );
      const place = (index) => ({ file: input.name, line: first + index, row: first + index });
      const isLong = (index) => rows[index].slice(layout.at(-1).end).some((character) => character !== ' ');
      const originals = (indices) =>
        Array.from(indices, (index) =>
          isLong(index)
            ? { raw: lines[index] }
            : {
                record: Object.fromEntries(layout.map((column) => [column.name, cell(rows[index], column)])),
              },
        );
      const batch = new Batch(tableOf(schema, [{ length: rows.length, columns }]), {
        origin: new Origin({ place, originals }),
      });
      for (const index of rows.keys())
        if (isLong(index))
          context.reject(batch, index, {
            code: 'RAGGED_ROW',
            message: 'this line goes on after the last column',
          });
      before += rows.length;
      yield batch;
    }
  }
}

function linesOf(chunk, file, line, { recordBytes }) {
  if (chunk.length > Math.max(recordBytes, 2 ** 20))
    throw new ReaderError('LIMIT_EXCEEDED', 'this line is too long', { file, line });
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true })
      .decode(chunk)
      .split(/\r\n|\r|\n/)
      .slice(0, -1);
  } catch {
    throw new ReaderError('BAD_ENCODING', 'from about here, the file is not UTF-8', { file, line });
  }
}

/** It fails rather than cut a value, or write one that would be read back as another. */
export class FixedWidthWriter {
  constructor(columns) {
    this.layout = layoutOf(columns);
  }

  open(schema) {
    const { layout } = this;
    if (schema.names.join() !== layout.map(({ name }) => name).join())
      throw new WriterError('SCHEMA_MISMATCH', 'the rows must have the columns of the layout, in its order');
    const padded = (text, { name, start, end }) => {
      const room = end - start - [...(text ?? '')].length;
      if (room < 0 || /^$|^ | $|[\r\n]/.test(text ?? '-'))
        throw new WriterError(
          'CONVERSION_FAILED',
          'a value is empty or too long, or has a line break or a space at one end',
          { column: name },
        );
      return (text ?? '') + ' '.repeat(room);
    };
    const encode = ({ length, columns }) => {
      const texts = fieldsOf(schema).map((field, index) => textsOf(toText(field, columns[index])));
      return Buffer.from(
        Array.from(
          { length },
          (_, row) => `${layout.map((column, index) => padded(texts[index][row], column)).join('')}\n`,
        ).join(''),
      );
    };
    return { encode: async ({ table }) => Array.from(piecesOf(table), encode), finish: async () => [] };
  }
}

export default definePlugin({
  name: 'rowmill-fixed-width',
  version: '1.0.0',
  apiVersion: 1,
  formats: {
    fixed_width: {
      extensions: ['.fwf'],
      reader: defineComponent({ options, create: ({ columns }) => new FixedWidthReader(columns) }),
      writer: defineComponent({ options, create: ({ columns }) => new FixedWidthWriter(columns) }),
    },
  },
});
