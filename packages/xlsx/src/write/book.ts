import { Zip } from 'fflate/browser';
import { packageParts, sheetPart } from './package-parts.js';
import { ZipEntry } from './zip-entry.js';

/** A workbook that is being written. Its sheets stream into the zip one after another, and only their names are kept. */
export class Book {
  readonly #pieces: Uint8Array[] = [];
  readonly #sheets: string[] = [];
  readonly #formats: string[] = [];
  readonly #zip = new Zip();
  readonly #ended = new Promise<void>((resolve) => {
    this.#zip.ondata = (error, piece, isLast) => {
      if (error) throw error;
      if (piece.length > 0) this.#pieces.push(piece);
      if (isLast) resolve();
    };
  });

  /** Gives the index of the style that has a number format. The default style is 0. */
  styleOf(numberFormat: string | undefined): number {
    if (numberFormat === undefined) return 0;
    return this.#formats.indexOf(numberFormat) + 1 || this.#formats.push(numberFormat);
  }

  /** Gives the entry that takes a new sheet's XML. */
  addSheet(name: string): ZipEntry {
    return this.#addEntry(sheetPart(this.#sheets.push(name)));
  }

  /** Takes the pieces of the file that are ready. */
  takePieces(): Uint8Array[] {
    return this.#pieces.splice(0);
  }

  async finish(): Promise<Uint8Array[]> {
    for (const [path, xml] of packageParts(this.#sheets, this.#formats)) {
      const entry = this.#addEntry(path);
      entry.add(Buffer.from(xml));
      await entry.end();
    }
    this.#zip.end();
    await this.#ended;
    return this.takePieces();
  }

  #addEntry(path: string): ZipEntry {
    const entry = new ZipEntry(path);
    this.#zip.add(entry);
    return entry;
  }
}
