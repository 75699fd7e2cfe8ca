import { randomUUID } from 'node:crypto';
import type { S3 } from '@aws-sdk/client-s3';
import { RowmillError, type StagedFile } from '@rowmill/core';
import { despite, whileWriting } from './errors.js';
import type { Location } from './s3-object.js';

const FIRST_PART_BYTES = 8 * 2 ** 20;
const PARTS_OF_ONE_SIZE = 1000;
const BYTES_UNDER_WAY = 32 * 2 ** 20;
/** It is in the object's metadata, and so shows whose upload made it. */
const MARK = 'rowmill-upload';

/** An upload has at most 10,000 parts. Doubling their size after each thousand makes room for more than S3's 5 TiB. */
export function partBytes(index: number): number {
  return FIRST_PART_BYTES * 2 ** Math.floor(index / PARTS_OF_ONE_SIZE);
}

interface Receipt {
  readonly id: string;
  readonly mark: string;
  readonly etags: string[];
}

/** A multipart upload, which nobody sees until it is completed. */
export class Upload implements StagedFile {
  #held: Uint8Array[] = [];
  #heldBytes = 0;
  #count = 0;
  readonly #sending: Promise<void>[] = [];

  private constructor(
    private readonly client: S3,
    private readonly location: Location,
    private readonly name: string,
    private readonly own: Receipt,
  ) {}

  static async begin(client: S3, location: Location, name: string): Promise<Upload> {
    const mark = randomUUID();
    const { UploadId = '' } = await whileWriting(
      name,
      client.createMultipartUpload({ ...location, Metadata: { [MARK]: mark } }),
    );
    return new Upload(client, location, name, { id: UploadId, mark, etags: [] });
  }

  async write(bytes: Uint8Array): Promise<void> {
    for (let at = 0; at < bytes.length;) {
      const size = partBytes(this.#count);
      const piece = bytes.subarray(at, (at += size - this.#heldBytes));
      this.#held.push(piece);
      this.#heldBytes += piece.length;
      if (this.#heldBytes < size) return;
      this.#send();
      while (this.#sending.length > Math.max(BYTES_UNDER_WAY / size, 1)) await this.#sending.shift();
    }
  }

  async prepare(): Promise<void> {
    if (this.#heldBytes > 0 || this.#count === 0) this.#send();
    while (this.#sending.length > 0) await this.#sending.shift();
  }

  receipt(): string {
    return JSON.stringify(this.own);
  }

  async commit(): Promise<void> {
    if (await complete(this.client, this.location, this.name, this.receipt())) return;
    throw new RowmillError('WRITE_FAILED', 'the upload was aborted by someone else', { file: this.name });
  }

  async abort(): Promise<void> {
    this.#held = [];
    // A part that arrives after the abort would be kept, and paid for.
    await Promise.allSettled(this.#sending.splice(0));
    await abortUpload(this.client, this.location, this.name, this.own.id);
  }

  #send(): void {
    const [index, Body] = [this.#count++, Buffer.concat(this.#held)];
    [this.#held, this.#heldBytes] = [[], 0];
    const request = this.client.uploadPart({
      ...this.location,
      UploadId: this.own.id,
      PartNumber: index + 1,
      Body,
    });
    const sending = whileWriting(this.name, request).then(
      ({ ETag = '' }) => void (this.own.etags[index] = ETag),
    );
    // Its failure is met when its turn comes.
    sending.catch(() => undefined);
    this.#sending.push(sending);
  }
}

/** Resolves to whether the object is now the one that the receipt is for. */
export async function complete(
  client: S3,
  location: Location,
  name: string,
  receipt: string,
): Promise<boolean> {
  const { id, mark, etags } = JSON.parse(receipt) as Receipt;
  const Parts = etags.map((ETag, index) => ({ ETag, PartNumber: index + 1 }));
  const completing = client.completeMultipartUpload({
    ...location,
    UploadId: id,
    MultipartUpload: { Parts },
  });
  const failure = await completing.then(
    () => undefined,
    (error: Error) => error,
  );
  if (!failure) return true;
  // An earlier call may have completed it. Servers differ in what they then answer.
  const found = await client.headObject(location).catch(() => undefined);
  if (found?.Metadata?.[MARK] === mark) return true;
  await whileWriting(
    name,
    client
      .listParts({ ...location, UploadId: id, MaxParts: 1 })
      .then(() => Promise.reject(failure), despite(404)),
  );
  return false;
}

export async function abortUpload(client: S3, location: Location, name: string, id?: string): Promise<void> {
  await whileWriting(name, client.abortMultipartUpload({ ...location, UploadId: id }).catch(despite(404)));
}
