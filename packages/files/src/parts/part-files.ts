import type { Schema } from 'apache-arrow';
import { type Chunk, tableOf } from '@rowmill/columns';
import { bytesPerRow, joinBytes, sliceChunk } from '@rowmill/columns/internal';
import { Batch, type Encoder, type StagedFile } from '@rowmill/core';

/** A part that is durable, but not yet in place. */
export interface Part {
  readonly path: string;
  /** The storage's committable. Saved state has it under this name. */
  readonly receipt: string;
  readonly rows: number;
  readonly bytes: number;
}

export interface NewPart {
  readonly path: string;
  readonly file: StagedFile;
  readonly encoder: Encoder;
}

/** What a run has learned of how large its rows come out. */
export interface Sizing {
  readonly limit: number;
  /** Encoded bytes for each byte in memory. */
  ratio?: number;
  footer: number;
}

/** What each cell is taken to add to a file. A boolean takes one bit in memory, but a word or a key in a text format. */
const BYTES_PER_CELL = 8;
/** Until a part has been measured, encoding is taken to make rows this many times larger. */
const FIRST_RATIO = 16;
/** Pieces smaller than this are gathered, so that a small part is written with one call. */
const GATHERED_BYTES = 2 ** 16;

interface OpenPart extends NewPart {
  rows: number;
  bytes: number;
  /** The bytes in memory that were encoded since the file was last measured, and its size then. */
  fed: number;
  measured: number;
  /** The last pieces, which are counted in `bytes` but not yet written. */
  gathered: Uint8Array[];
  written: number;
}

/**
 * Writes rows to as many parts as their size needs. An encoder holds rows back, so a part's size is known only after a
 * flush. Each step between flushes is meant to fill half of the room that is left, and a part is full at three quarters.
 */
export class PartFiles {
  readonly parts: Part[] = [];
  #open?: OpenPart;

  constructor(
    private readonly schema: Schema,
    private readonly sizing: Sizing,
    private readonly create: () => Promise<NewPart>,
  ) {}

  async write(chunk: Chunk): Promise<void> {
    const rowBytes = bytesPerRow(chunk) + BYTES_PER_CELL * chunk.columns.length;
    for (let start = 0; start < chunk.length;) {
      const part = await this.open();
      const fitting = Math.floor((this.#step(part) - part.fed) / rowBytes);
      const count = Math.min(chunk.length - start, Math.max(fitting, part.rows === 0 ? 1 : 0));
      if (count === 0) {
        if (part.fed === 0 || !(await this.#hasRoom(part))) await this.close();
        continue;
      }
      await this.#encode(part, [sliceChunk(chunk, start, (start += count))]);
      part.rows += count;
      part.fed += count * rowBytes;
    }
  }

  async open(): Promise<OpenPart> {
    return (this.#open ??= {
      ...(await this.create()),
      rows: 0,
      bytes: 0,
      fed: 0,
      measured: 0,
      gathered: [],
      written: 0,
    });
  }

  async close(): Promise<void> {
    const part = this.#open;
    if (!part) return;
    this.#open = undefined;
    if (part.rows === 0) await this.#encode(part, []);
    await this.#append(part, part.encoder.finish());
    await this.#writeGathered(part);
    if (part.fed === 0 && part.rows > 0) this.sizing.footer = part.bytes - part.measured;
    else if (!part.encoder.flush && part.rows > 0) this.sizing.ratio = part.bytes / part.fed;
    const receipt = (await part.file.prepare()) ?? '';
    const { path, rows, bytes } = part;
    this.parts.push({ path, receipt, rows, bytes });
  }

  #step({ measured }: OpenPart): number {
    const { limit, footer, ratio = FIRST_RATIO } = this.sizing;
    return (limit - footer - measured) / (2 * ratio);
  }

  async #hasRoom(part: OpenPart): Promise<boolean> {
    if (!part.encoder.flush) return false;
    await this.#append(part, part.encoder.flush());
    this.sizing.ratio = Math.max(part.bytes - part.measured, 1) / part.fed;
    [part.measured, part.fed] = [part.bytes, 0];
    return part.bytes + this.sizing.footer < 0.75 * this.sizing.limit;
  }

  #encode(part: OpenPart, chunks: Chunk[]): Promise<void> {
    return this.#append(part, part.encoder.encode(new Batch(tableOf(this.schema, chunks))));
  }

  async #append(part: OpenPart, pieces: Promise<Uint8Array[]>): Promise<void> {
    for (const piece of await pieces) {
      if (piece.length >= GATHERED_BYTES) await this.#writeGathered(part);
      part.gathered.push(piece);
      part.bytes += piece.length;
      if (part.bytes - part.written >= GATHERED_BYTES) await this.#writeGathered(part);
    }
  }

  async #writeGathered(part: OpenPart): Promise<void> {
    const pieces = part.gathered.splice(0);
    part.written = part.bytes;
    if (pieces.length > 0) await part.file.write(pieces.length === 1 ? pieces[0] : joinBytes(pieces));
  }
}
