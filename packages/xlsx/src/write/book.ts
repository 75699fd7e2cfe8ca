import { PassThrough } from 'node:stream';
import { finished } from 'node:stream/promises';
import { promisify } from 'node:util';
import { ZipFile } from '#yazl';
import { WriterError } from '@rowmill/core';
import { packageParts, sheetPart } from './package-parts.js';

/** A larger part would need zip64 sizes in its local header, which a stream can't know in advance. */
const MOST_BYTES = 2 ** 32 - 2;
/** A fixed time makes the same rows give the same bytes. */
const ENTRY = { mtime: new Date(1980, 0, 1), forceDosTimestamp: true };

/** Takes one sheet's XML. Each call resolves to the pieces of the workbook that are ready. */
export interface SheetPart {
  write(xml: string): Promise<Uint8Array[]>;
  end(xml: string): Promise<Uint8Array[]>;
}

/** A workbook that is being written. Its sheets stream into the zip one after another, and only their names are kept. */
export class Book {
  readonly #zip = new ZipFile();
  readonly #pieces: Uint8Array[] = [];
  readonly #sheets: string[] = [];
  readonly #formats: string[] = [];

  constructor() {
    this.#zip.outputStream.on('data', (piece: Buffer) => this.#pieces.push(piece));
  }

  /** Gives the index of the style that has a number format. The default style is 0. */
  styleOf(numberFormat: string | undefined): number {
    if (numberFormat === undefined) return 0;
    return this.#formats.indexOf(numberFormat) + 1 || this.#formats.push(numberFormat);
  }

  addSheet(name: string): SheetPart {
    const stream = new PassThrough();
    this.#zip.addReadStream(stream, sheetPart(this.#sheets.push(name)), ENTRY);
    const send = promisify<Buffer, void>(stream.write.bind(stream));
    let size = 0;
    const write = async (xml: string) => {
      const bytes = Buffer.from(xml);
      if ((size += bytes.length) > MOST_BYTES)
        throw new WriterError(
          'LIMIT_EXCEEDED',
          'the sheet unpacks to more than the 4 GiB that a workbook may',
        );
      await send(bytes);
      return this.#pieces.splice(0);
    };
    return { write, end: (xml) => write(xml).finally(() => stream.end()) };
  }

  async finish(): Promise<Uint8Array[]> {
    for (const [path, xml] of packageParts(this.#sheets, this.#formats))
      this.#zip.addBuffer(Buffer.from(xml), path, ENTRY);
    this.#zip.end();
    await finished(this.#zip.outputStream);
    return this.#pieces.splice(0);
  }
}
