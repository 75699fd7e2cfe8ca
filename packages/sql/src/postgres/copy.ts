// COPY as pg's own kind of custom query: pg calls these methods as the server's messages arrive.

import type { Duplex } from 'node:stream';
import type { Client, Connection, FieldDef } from 'pg';
import { release } from '@rowmill/columns/internal';
import { PART_BYTES } from '../source/result-text.js';

const COPY_DATA = 0x64;
/** A message's kind, and then its length. */
const HEADER_BYTES = 5;

interface CopyConnection extends Connection {
  endCopyFrom(): void;
  sendCopyFail(reason: string): void;
}

function submit(client: Client, sql: string, handlers: object): Promise<void> {
  return new Promise((resolve, reject) => {
    client.query({
      submit: (connection: Connection) => connection.query(sql),
      // With a query_timeout, pg clears its timer through this.
      callback: () => undefined,
      handleCommandComplete: () => undefined,
      handleError: reject,
      handleReadyForQuery(this: { callback(): void }) {
        this.callback();
        resolve();
      },
      ...handlers,
    } as { submit(connection: Connection): void });
  });
}

/**
 * Gives the ids of the types in a query's result, with each domain's base type in its place. The query is not run, so
 * this needs no privilege on its tables, but it locks them against changes of type until the transaction ends.
 */
export async function resultTypes(client: Client, sql: string): Promise<number[]> {
  let types: number[] = [];
  await submit(client, sql, {
    submit(connection: Connection) {
      connection.stream.cork();
      connection.parse({ name: '', text: sql, types: [] }, true);
      connection.describe({ type: 'S' }, true);
      connection.sync();
      connection.stream.uncork();
    },
    handleRowDescription: ({ fields }: { fields: FieldDef[] }) =>
      (types = fields.map((field) => field.dataTypeID)),
  });
  return types;
}

/** pg's own `sendCopyFromChunk` would copy the piece to put the header before it. */
function sendData(socket: Duplex, piece: Buffer): void {
  const header = Buffer.alloc(HEADER_BYTES, COPY_DATA);
  header.writeUInt32BE(HEADER_BYTES - 1 + piece.length, 1);
  socket.cork();
  socket.write(header);
  socket.write(piece, () => release([piece]));
  socket.uncork();
}

/** Sends each piece as soon as it is made and then frees it, and resolves to the number of rows that the server stored. */
export async function copyIn(client: Client, sql: string, pieces: Iterable<Buffer>): Promise<number> {
  let ownError: unknown;
  let stored = 0;
  await submit(client, sql, {
    handleCommandComplete: ({ text }: { text: string }) => (stored = Number(text.replace('COPY', ''))),
    handleCopyInResponse(connection: CopyConnection) {
      try {
        for (const piece of pieces) sendData(connection.stream, piece);
        connection.endCopyFrom();
      } catch (error) {
        // Thrown from here, it would be an uncaught error of the socket's.
        ownError = error;
        connection.sendCopyFail('the rows could not be made');
      }
    },
  }).catch((error: unknown) => {
    throw ownError ?? error;
  });
  return stored;
}

/**
 * Gathers the messages of a COPY TO, and stops reading the socket while full parts wait. The server sends a
 * message for each row, and pg would make objects of every one, so here they are taken before it sees them.
 */
export class CopyOut {
  readonly #parts: Uint8Array[] = [];
  readonly #done: Promise<void>;
  readonly #socket: Duplex;
  readonly #parse: (bytes: Buffer) => void;
  #part = Buffer.allocUnsafeSlow(PART_BYTES);
  /** The part has whole rows up to here, and then the start of a message up to `#length`. */
  #whole = 0;
  #length = 0;
  #wake?: () => void;
  isFinished = false;

  /** The connection must be idle. */
  constructor(client: Client, sql: string) {
    const socket = (this.#socket = client.connection.stream);
    [this.#parse] = socket.listeners('data') as ((bytes: Buffer) => void)[];
    const receive = (bytes: Buffer) => this.#receive(bytes);
    socket.off('data', this.#parse).on('data', receive);
    this.#done = submit(client, sql, {}).finally(() => {
      socket.off('data', receive).on('data', this.#parse).resume();
      if (this.#length > this.#whole)
        this.#parse(Buffer.from(this.#part.subarray(this.#whole, this.#length)));
      this.isFinished = true;
      this.#flush(0);
    });
    this.#done.catch(() => undefined);
  }

  /** Whole messages in a buffer of their own, or undefined at the end. */
  async next(): Promise<Uint8Array | undefined> {
    if (this.#parts.length <= 2) this.#socket.resume();
    if (this.#parts.length === 0 && !this.isFinished)
      await new Promise<void>((resolve) => (this.#wake = resolve));
    if (this.isFinished) await this.#done;
    return this.#parts.shift();
  }

  #receive(bytes: Buffer): void {
    if (this.#length + bytes.length > this.#part.length) {
      this.#flush(bytes.length);
      if (this.#parts.length > 1) this.#socket.pause();
    }
    const part = this.#part;
    this.#length += bytes.copy(part, this.#length);
    while (this.#length - this.#whole >= HEADER_BYTES) {
      const end = this.#whole + 1 + part.readUInt32BE(this.#whole + 1);
      if (end > this.#length) break;
      if (part[this.#whole] === COPY_DATA) {
        this.#whole = end;
        continue;
      }
      const message = Buffer.from(part.subarray(this.#whole, end));
      part.copyWithin(this.#whole, end, this.#length);
      this.#length -= message.length;
      this.#parse(message);
    }
  }

  /** Hands on the whole rows, and starts a part with the rest and room for this much more. */
  #flush(room: number): void {
    const rest = this.#part.subarray(this.#whole, this.#length);
    if (this.#whole > 0) this.#parts.push(this.#part.subarray(0, this.#whole));
    this.#part = Buffer.allocUnsafeSlow(Math.max(PART_BYTES, 2 * (rest.length + room)));
    this.#length = rest.copy(this.#part);
    this.#whole = 0;
    if (this.#parts.length > 0 || this.isFinished) this.#wake?.();
  }
}
