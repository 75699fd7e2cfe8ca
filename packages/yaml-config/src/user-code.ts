import { statSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import path from 'node:path';
import type { Jiti } from 'jiti';
import { quoted, RowmillError, thrownBy, type UserExport } from '@rowmill/core';

const EXTENSIONS = ['.ts', '.js', '.mjs', '.cjs'];

/** Loads `module:export` from beside a pipeline file or from a package. Loading a module runs its code. */
export class UserCode {
  #jiti?: Promise<Jiti>;

  /** @param provided Packages that users' modules can import without installing them, each with its file. */
  constructor(
    private readonly folder: string,
    private readonly provided: () => Record<string, string> = () => ({}),
  ) {}

  async load(reference: string): Promise<UserExport> {
    const refusal = (why: string) => new RowmillError('CONFIG_INVALID', `${quoted(reference)} ${why}`);
    const [, module, name] = /^(.+):([^:]+)$/.exec(reference) ?? [];
    if (!module) throw refusal('must be written as module:export');
    if (isBuiltin(module)) throw refusal("names one of Node's own modules. Give yours another name.");

    const jiti = await (this.#jiti ??= this.#start());
    const file = this.#beside(module) ?? jiti.esmResolve(module, { try: true });
    if (!file) throw refusal('names a module that is neither beside the pipeline file nor installed');
    const guarded = <Result>(work: () => Result | Promise<Result>) =>
      (async () => work())().catch((error: unknown) => {
        throw new RowmillError('CONFIG_INVALID', thrownBy(quoted(reference), error).message, {
          cause: error,
        });
      });
    const exported = (await guarded(() => jiti.import<Record<string, unknown>>(file))) as
      Record<string, unknown> | undefined;
    const value = exported?.[name];
    if (value === undefined || value === (Object.prototype as Record<string, unknown>)[name])
      throw refusal('names an export that its module lacks');

    const instance = () => {
      if (typeof value !== 'function') return value;
      return /^class\b/.test(String(value)) ? new (value as new () => unknown)() : (value as () => unknown)();
    };
    return { name, value, instance: () => guarded(instance) };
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
