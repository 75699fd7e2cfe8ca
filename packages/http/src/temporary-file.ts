import { randomUUID } from 'node:crypto';
import { writeSync } from 'node:fs';
import { type FileHandle, open, unlink } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { type ByteSource, codeOf, RowmillError } from '@rowmill/core';

/** Holds downloaded bytes in a file that has no name, so that it is gone when the process ends, however that happens. */
export class TemporaryFile implements ByteSource {
  size = 0;

  private constructor(
    readonly name: string,
    private readonly handle: FileHandle,
  ) {}

  /** @param name What messages call the bytes. */
  static async open(name: string): Promise<TemporaryFile> {
    const place = path.join(tmpdir(), `.rowmill-${randomUUID()}`);
    const handle = await open(place, 'wx+', 0o600).catch((cause: unknown) => fail(name, cause));
    await unlink(place).catch((cause: unknown) => handle.close().then(() => fail(name, cause)));
    return new TemporaryFile(name, handle);
  }

  /** Writes at once, since handing each piece of a body to another thread takes longer than writing it. */
  write(bytes: Uint8Array, offset = this.size): void {
    try {
      for (let at = 0; at < bytes.length;)
        at += writeSync(this.handle.fd, bytes, at, bytes.length - at, offset + at);
    } catch (cause) {
      fail(this.name, cause);
    }
    this.size = Math.max(this.size, offset + bytes.length);
  }

  async read(offset: number, length: number): Promise<Uint8Array> {
    const bytes = new Uint8Array(
      Buffer.allocUnsafeSlow(Math.max(Math.min(length, this.size - offset), 0)).buffer,
    );
    for (let at = 0; at < bytes.length;) {
      const { bytesRead } = await this.handle.read(bytes, at, bytes.length - at, offset + at);
      if (bytesRead === 0) throw new RangeError('these bytes were never downloaded');
      at += bytesRead;
    }
    return bytes;
  }

  close(): Promise<void> {
    return this.handle.close();
  }
}

function fail(file: string, cause: unknown): never {
  const message = `the download can't be kept in the temporary folder (${codeOf(cause)}). Free some space, or set TMPDIR.`;
  throw new RowmillError('WRITE_FAILED', message, { file, cause });
}
