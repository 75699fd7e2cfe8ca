import { paginateListObjectsV2, S3 } from '@aws-sdk/client-s3';
import {
  type FileSystem,
  type FolderEntry,
  type OpenFile,
  RowmillError,
  type StagedFile,
} from '@rowmill/core';
import { checkOptions } from '@rowmill/core/advanced';
import { despite, whileReading, whileWriting } from './errors.js';
import { type S3Options, s3Options } from './options.js';
import { bare, type Location, S3Object } from './s3-object.js';
import { abortUpload, complete, Upload, withDigest } from './upload.js';

/** Without these, a server that goes quiet would be waited for without end. */
const TIMEOUTS = { connectionTimeout: 10_000, socketTimeout: 120_000 };
const DEFAULT_PART_MIB = 16;

/** Objects in S3, or in a server that speaks its protocol, at `s3://bucket/key`. Close it to free its connections. */
export class S3FileSystem implements FileSystem {
  /** The `s3://` folder that paths start in, if it was given one. */
  readonly base?: string;
  readonly #client: S3;
  readonly #endpoint?: string;
  readonly #partBytes: number;

  constructor({ base = '', credentials, ...options }: S3Options = {}) {
    const {
      endpoint,
      region,
      forcePathStyle,
      partSizeMib = DEFAULT_PART_MIB,
    } = checkOptions(s3Options, options);
    this.#partBytes = partSizeMib * 2 ** 20;
    [this.base, this.#endpoint] = [base ? base.replace(/\/?$/, '/') : undefined, endpoint];
    const usualRegion = new S3({}).config.region;
    this.#client = new S3({
      endpoint,
      forcePathStyle,
      credentials,
      region: region ?? (() => usualRegion().catch(() => 'us-east-1')),
      followRegionRedirects: true,
      requestHandler: TIMEOUTS,
      // Many servers refuse the newer checksums. Each body is still signed with its SHA-256.
      requestChecksumCalculation: 'WHEN_REQUIRED',
      responseChecksumValidation: 'WHEN_REQUIRED',
    });
  }

  async open(path: string, signal?: AbortSignal): Promise<OpenFile> {
    const location = this.#object(path);
    const {
      ContentLength = 0,
      ETag,
      LastModified,
    } = await whileReading(
      path,
      this.#client.headObject(location, { abortSignal: signal }),
      // Without the second, Amazon answers 403 for an object that is missing.
      's3:GetObject and s3:ListBucket',
    );
    const object = new S3Object(this.#client, location, path, ContentLength, bare(ETag), signal);
    return Object.assign(object, { modified: LastModified });
  }

  async stage(path: string): Promise<StagedFile> {
    return Upload.begin(this.#client, this.#object(path), path, this.#partBytes);
  }

  async publish(path: string, committable: string): Promise<boolean> {
    return complete(this.#client, this.#object(path), path, committable);
  }

  list(folder: string): Promise<FolderEntry[]> {
    return whileReading(folder, this.#list(folder), 's3:ListBucket');
  }

  async hasFolder(folder: string): Promise<true | undefined> {
    const place = this.#folder(folder);
    const listing = this.#client.listObjectsV2({ ...place, MaxKeys: 1 });
    const { Contents = [] } = await whileReading(folder, listing, 's3:ListBucket');
    return Contents.length > 0 || place.Prefix === '' || undefined;
  }

  async remove(path: string): Promise<void> {
    await whileWriting(path, this.#client.deleteObject(this.#object(path)), 's3:DeleteObject');
  }

  async discard(folder: string, isUnwanted: (name: string) => boolean): Promise<void> {
    const { Bucket, Prefix } = this.#folder(folder);
    const unwanted: { Key: string; UploadId?: string }[] = [];
    for (let markers = {}, hasMore = true; hasMore;) {
      const page = await whileWriting(
        folder,
        this.#client.listMultipartUploads({ Bucket, Prefix, ...markers }),
        's3:ListBucketMultipartUploads',
      );
      for (const { Key = '', UploadId } of page.Uploads ?? [])
        if (isUnwanted(Key.slice(Key.lastIndexOf('/') + 1))) unwanted.push({ Key, UploadId });
      [markers, hasMore] = [
        { KeyMarker: page.NextKeyMarker, UploadIdMarker: page.NextUploadIdMarker },
        page.IsTruncated === true,
      ];
    }
    for (const { Key, UploadId } of unwanted)
      await abortUpload(this.#client, { Bucket, Key }, folder, UploadId);
  }

  async swap(path: string, bytes: Uint8Array, version: string | undefined): Promise<boolean> {
    const condition = version === undefined ? { IfNoneMatch: '*' } : { IfMatch: version };
    const putting = this.#client.putObject({ ...this.#object(path), ...withDigest(bytes), ...condition });
    // Amazon answers 409 to a race, and 404 if the object has gone.
    return (
      (await whileWriting(
        path,
        putting.catch(despite(409, 412, ...(version === undefined ? [] : [404]))),
        's3:PutObject and s3:GetObject',
      )) !== undefined
    );
  }

  identify(path: string): Promise<string> {
    return Promise.resolve(`${this.#endpoint ?? ''} ${this.#whole(path)}`);
  }

  close(): void {
    this.#client.destroy();
  }

  async #list(folder: string): Promise<FolderEntry[]> {
    const place = this.#folder(folder);
    const entries: FolderEntry[] = [];
    for await (const { Contents = [], CommonPrefixes = [] } of paginateListObjectsV2(
      { client: this.#client },
      { ...place, Delimiter: '/' },
    )) {
      for (const { Key = '' } of Contents)
        entries.push({ name: Key.slice(place.Prefix.length), isFolder: false });
      for (const { Prefix = '' } of CommonPrefixes)
        entries.push({ name: Prefix.slice(place.Prefix.length, -1), isFolder: true });
    }
    // A console marks a folder with an empty object of its name.
    return entries.filter(({ name }) => name !== '');
  }

  #whole(path: string): string {
    return path.startsWith('s3://') ? path : (this.base ?? '') + path.replace(/^\.$/, '');
  }

  /** A key is taken as it is, with no escapes. */
  #locate(path: string): Location {
    const [, Bucket, Key = ''] = /^s3:\/\/([\w.-]+)(?:\/(.*))?$/s.exec(this.#whole(path)) ?? [];
    if (Bucket) return { Bucket, Key };
    const advice = path.includes('@')
      ? '. Credentials go in AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.'
      : '';
    throw new RowmillError('CONFIG_INVALID', `a path in S3 must be s3://BUCKET/KEY${advice}`, { file: path });
  }

  #object(path: string): Location {
    const location = this.#locate(path);
    if (/[^/]$/.test(location.Key)) return location;
    throw new RowmillError('CONFIG_INVALID', 'this path has no key after its bucket', { file: path });
  }

  #folder(path: string): { Bucket: string; Prefix: string } {
    const { Bucket, Key } = this.#locate(path);
    return { Bucket, Prefix: Key && Key.replace(/\/?$/, '/') };
  }
}
