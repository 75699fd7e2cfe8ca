import { type FileSystem, type OpenFile, RowmillError, type StagedFile } from '@rowmill/core';
import {
  checkOptions,
  isWebUrl,
  type LocatedPath,
  type OpenHints,
  withoutQuery,
} from '@rowmill/core/advanced';
import { Client } from '../client/client.js';
import { privateHeaders } from '../client/credentials.js';
import { type HttpOptions, httpOptions, type HttpSettings } from '../options.js';
import { hashOf, paramsOf } from '../signatures.js';
import { digestOf, type Download, download } from './download.js';
import { keep, keptDownload } from './kept.js';
import { changed } from './ranges.js';
import type { Remote } from './remote.js';
import { askableVersion, type Version } from './versions.js';

/**
 * A storage that reads `http://` and `https://` URLs. A file is fetched once in a run, to a temporary file, and is never
 * read unless it is whole.
 *
 * @example
 * const storage = new HttpFileSystem({ auth: { type: 'bearer', token_env: 'API_TOKEN' }, timeout: '2m' });
 * const source = new FileSource('https://example.com/orders.csv', storage, new CsvReader());
 */
export class HttpFileSystem implements FileSystem {
  readonly #settings: HttpSettings & Pick<HttpOptions, 'environment'>;

  constructor({ environment, ...options }: HttpOptions = {}) {
    this.#settings = { ...checkOptions(httpOptions, options), environment };
  }

  locate(given: string): LocatedPath {
    const url = urlOf(given);
    const { naming } = paramsOf(url, this.#settings.signatureParams);
    const { username, password, search } = url;
    const whole = (path: string) => Object.assign(urlOf(path), { username, password, search });
    return {
      path: withoutQuery(given),
      variant: naming.length > 0 ? hashOf(naming) : undefined,
      storage: {
        open: (path, signal, hints) => this.#open(whole(path), path, signal, hints),
        stage: () => this.stage(),
        identify: (path) => this.identify(path),
      },
    };
  }

  async open(path: string, signal?: AbortSignal, hints?: OpenHints): Promise<OpenFile> {
    return this.#open(urlOf(path), withoutQuery(path), signal, hints);
  }

  stage(): Promise<StagedFile> {
    return Promise.reject(new RowmillError('CONFIG_INVALID', 'an http or https URL can only be read'));
  }

  identify(path: string): Promise<string> {
    return Promise.resolve(withoutQuery(path));
  }

  async #open(url: URL, name: string, signal?: AbortSignal, hints: OpenHints = {}): Promise<OpenFile> {
    const { knownVersion, keepUntil = signal } = hints;
    const settings = this.#settings;
    const query = hashOf(paramsOf(url, settings.signatureParams));
    const remote: Remote = { client: new Client(url, settings), settings, url, name, query };
    const known = askableVersion(knownVersion, query);
    const key = hashOf([url, privateHeaders(settings, url), settings.acceptHtml, settings.requireLength]);

    let isKept = false;
    const fetch = async (unless?: Version) => {
      const kept = keptDownload(key, keepUntil);
      const found = kept ?? (await download(remote, unless, signal));
      isKept = found !== undefined && (found === kept || keep(key, found, keepUntil));
      return found;
    };
    const first = await fetch(known);
    const version = (first?.version ?? known) as Version;
    // A file that is known to be unchanged is fetched only if it is read after all.
    let content = first && Promise.resolve<Download | undefined>(first);
    const file: OpenFile = {
      name,
      size: version.size,
      version: JSON.stringify(version),
      extension: first?.extension,
      modified: first?.modified,
      async read(offset, length) {
        const found = await (content ??= fetch());
        if (!found || (!first && JSON.stringify(found.version) !== knownVersion)) throw changed(name);
        return found.read(offset, length, signal);
      },
      // A file that was too fresh for its ETag when it was listed is known by its hash.
      async hasVersion(other) {
        const { hash } = JSON.parse(other) as Version;
        return hash !== undefined && hash === (await digestOf(file, version.size));
      },
      async close() {
        const found = await content?.catch(() => undefined);
        if (!isKept) await found?.close();
      },
    };
    return file;
  }
}

function urlOf(path: string): URL {
  if (isWebUrl(path) && URL.canParse(path)) return new URL(path);
  throw new RowmillError('CONFIG_INVALID', 'the path must be an http:// or https:// URL');
}
