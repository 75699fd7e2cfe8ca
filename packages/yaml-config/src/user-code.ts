import { readFileSync, statSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import path from 'node:path';
import type { Jiti } from 'jiti';
import { quoted, RowmillError, thrownBy, type UserExport } from '@rowmill/core';
import { admitArrow } from './arrow-copies.js';
import { hashOf } from './fingerprint.js';

const EXTENSIONS = ['.ts', '.js', '.mjs', '.cjs'];

/** Loads `module:export` from beside a pipeline file or from a package. Loading a module runs its code. */
export class UserCode {
  #jiti?: Promise<Jiti>;
  readonly #files = new Set<string>();

  /** @param provided Packages that users' modules can import without installing them, each with its file. */
  constructor(
    private readonly folder: string,
    private readonly provided: () => Record<string, string> = () => ({}),
  ) {}

  /** A hash of the modules that were named, though not of those that they import. */
  get fingerprint(): string {
    const text = (file: string) =>
      readFileSync(file.startsWith('file:') ? new URL(file) : file, 'utf8').replaceAll('\r\n', '\n');
    return hashOf([...this.#files].map(text));
  }

  async loadDefault(module: string): Promise<unknown> {
    return (await this.#import(module, module))?.default;
  }

  async load(reference: string): Promise<UserExport> {
    const [, module, name] = /^(.+):([^:]+)$/.exec(reference) ?? [];
    if (!module) throw refusal(reference, 'must be written as module:export');
    const exported = await this.#import(module, reference);
    const value = exported?.[name];
    if (value === undefined || value === (Object.prototype as Record<string, unknown>)[name])
      throw refusal(reference, 'names an export that its module lacks');

    const instance = () => {
      if (typeof value !== 'function') return value;
      return /^class\b/.test(String(value)) ? new (value as new () => unknown)() : (value as () => unknown)();
    };
    return { name, value, instance: () => guarded(reference, instance) };
  }

  async #import(module: string, reference: string) {
    if (isBuiltin(module))
      throw refusal(reference, "names one of Node's own modules. Give yours another name.");
    const jiti = await (this.#jiti ??= this.#start());
    const file = this.#beside(module) ?? jiti.esmResolve(module, { try: true });
    if (!file)
      throw refusal(reference, 'names a module that is neither beside the pipeline file nor installed');
    this.#files.add(file);
    await admitArrow(reference, file, this.provided()['apache-arrow']);
    return guarded(reference, () => jiti.import<Record<string, unknown> | undefined>(file));
  }

  #beside(module: string): string | undefined {
    const base = path.resolve(this.folder, module);
    const files = [base, path.join(base, 'index')].flatMap((stem) =>
      EXTENSIONS.map((extension) => stem + extension),
    );
    return [...(EXTENSIONS.includes(path.extname(base)) ? [base] : []), ...files].find((file) =>
      statSync(file, { throwIfNoEntry: false })?.isFile(),
    );
  }

  async #start(): Promise<Jiti> {
    const { createJiti } = await import('jiti');
    // Its cache would be compiled code in a temporary folder that others can write to.
    return createJiti(path.join(this.folder, 'pipeline'), { alias: this.provided(), fsCache: false });
  }
}

function refusal(reference: string, why: string): RowmillError {
  return new RowmillError('CONFIG_INVALID', `${quoted(reference)} ${why}`);
}

async function guarded<Result>(reference: string, work: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (cause) {
    throw new RowmillError('CONFIG_INVALID', thrownBy(quoted(reference), cause).message, { cause });
  }
}
