import { readFileSync, realpathSync, statSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Jiti } from 'jiti';
import { codeOf, quoted, RowmillError } from '@rowmill/core';
import { isStandardSchema, thrownBy, type UserExport } from '@rowmill/core/advanced';
import { withUsableArrow } from './arrow-copies.js';
import { adviceOnImport, adviceOnPackage } from './check/unknown-type.js';
import { hashOf } from './fingerprint.js';
import { Guard } from './guard/guard.js';
import { PLUGIN_FAILED, type Supervisor } from './guard/supervisor.js';

const EXTENSIONS = ['.ts', '.js', '.mjs', '.cjs'];

/** Loads a user's `module:export` from beside a pipeline file or from a package. Loading a module runs its code. */
export class UserCode {
  #jiti?: Promise<Jiti>;
  readonly #files = new Set<string>();

  /** @param provided Packages that users' modules can import without installing them, each with its file. */
  constructor(
    private readonly folder: string,
    readonly supervisor: Supervisor,
    private readonly provided: () => Record<string, string> = () => ({}),
  ) {}

  /** A hash of the source of the modules that were loaded by name. It doesn't cover the modules that those import. */
  get fingerprint(): string {
    const text = (file: string) => readFileSync(pathOf(file), 'utf8').replaceAll('\r\n', '\n');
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
      return isClass(value) ? new (value as new () => unknown)() : (value as () => unknown)();
    };
    const guard = new Guard({ who: quoted(reference) }, this.supervisor);
    if (isStandardSchema(value)) {
      const schema = { '~standard': guard.wrap(value['~standard']) };
      return { name, value: schema, instance: () => Promise.resolve(schema) };
    }
    return {
      name,
      value: typeof value === 'function' && !isClass(value) ? guard.wrap(value) : value,
      instance: async () => guard.wrap(await this.#whileLoading(reference, instance)),
    };
  }

  async #import(module: string, reference: string) {
    if (isBuiltin(module))
      throw refusal(reference, "names one of Node's own modules. Give yours another name.");
    const jiti = await (this.#jiti ??= this.#start());
    const file = this.#beside(module) ?? jiti.esmResolve(module, { try: true });
    if (!file)
      throw refusal(
        reference,
        `names a module that is neither beside the pipeline file nor installed${adviceOnPackage(module)}`,
      );
    this.#files.add(file);
    if (!module.startsWith('@rowmill/'))
      this.supervisor.addModule(realpathSync(pathOf(file)), quoted(module));
    const load = () => jiti.import<Record<string, unknown> | undefined>(file);
    return withUsableArrow(reference, pathOf(file), () => this.#whileLoading(reference, load));
  }

  /** Runs a step of loading a module. An exception there is `CONFIG_INVALID`, as a missing module is. */
  async #whileLoading<Result>(reference: string, work: () => Result | Promise<Result>): Promise<Result> {
    try {
      const about = { what: `loading ${quoted(reference)}`, isAboutRows: false };
      return await this.supervisor.watch(Promise.resolve(work()), about);
    } catch (cause) {
      if (codeOf(cause) === PLUGIN_FAILED) throw cause;
      const message = adviceOnImport(reference, cause) ?? thrownBy(quoted(reference), cause).message;
      throw new RowmillError('CONFIG_INVALID', message, { cause });
    }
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
    // jiti's cache is off, since it would keep compiled code in a temporary folder that other users can write to.
    return createJiti(path.join(this.folder, 'pipeline'), { alias: this.provided(), fsCache: false });
  }
}

function refusal(reference: string, why: string): RowmillError {
  return new RowmillError('CONFIG_INVALID', `${quoted(reference)} ${why}`);
}

function isClass(value: unknown): boolean {
  return /^class\b/.test(String(value));
}

function pathOf(file: string): string {
  return file.startsWith('file:') ? fileURLToPath(file) : file;
}
