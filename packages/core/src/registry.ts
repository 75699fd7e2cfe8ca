import { RowmillError } from './errors.js';
import { type ComponentKinds, type Format, PLUGIN_API_VERSION, type PluginManifest } from './plugin.js';
import { withoutQuery } from './web-urls.js';

type Kind = keyof ComponentKinds;
const KINDS: readonly Kind[] = [
  'sources',
  'sinks',
  'processors',
  'storages',
  'archives',
  'deadLetters',
  'workspaces',
  'formats',
];

/**
 * A plugin as `Registry.plugins` lists it. An `incompatible` one is for another API version, and its
 * components are not used.
 */
export interface RegisteredPlugin {
  readonly manifest: PluginManifest;
  readonly status: 'active' | 'incompatible';
}

/**
 * A registry looks up components by kind and name. It knows only the plugins that it is given, since
 * importing a plugin registers nothing.
 *
 * @example
 * import csv from '@rowmill/csv/plugin';
 *
 * const registry = new Registry([csv]);
 * registry.formatOf('orders.tsv.gz')?.name; // 'csv'
 */
export class Registry {
  readonly #plugins: RegisteredPlugin[] = [];

  constructor(manifests: Iterable<PluginManifest> = []) {
    for (const manifest of manifests) this.register(manifest);
  }

  get plugins(): readonly RegisteredPlugin[] {
    return this.#plugins;
  }

  /**
   * Adds a plugin. A manifest for another API version is listed but not used. One that claims a name which is
   * already taken is refused with `CONFIG_INVALID`.
   */
  register(manifest: PluginManifest): void {
    if (this.#plugins.some((plugin) => plugin.manifest === manifest)) return;
    const isCompatible = manifest.apiVersion === PLUGIN_API_VERSION;
    if (isCompatible) this.#refuseTakenNames(manifest);
    this.#plugins.push({ manifest, status: isCompatible ? 'active' : 'incompatible' });
  }

  /** Returns every component of one kind, by name. */
  all<K extends Kind>(kind: K): Map<string, ComponentKinds[K]> {
    const offers = this.#active().flatMap((manifest) => Object.entries(manifest[kind] ?? {}));
    return new Map(offers as [string, ComponentKinds[K]][]);
  }

  /**
   * Returns the format that a path's extension stands for, ignoring letter case and a final `.gz`. A format
   * that is found through `readAs` has no writer.
   */
  formatOf(path: string): { name: string; format: Format; extension: string } | undefined {
    const extension = /(\.[^./\\]+?)(\.gz)?$/.exec(withoutQuery(path).toLowerCase())?.[1] ?? '';
    const formats = this.all('formats');
    for (const key of ['extensions', 'otherExtensions'] as const)
      for (const [name, format] of formats)
        if (format[key]?.includes(extension)) return { name, format, extension };

    const name = this.#active().find(({ readAs }) => readAs?.[extension])?.readAs?.[extension] ?? '';
    const format = formats.get(name);
    return format && { name, format: { ...format, writer: undefined }, extension };
  }

  #active(): PluginManifest[] {
    return this.#plugins.filter(({ status }) => status === 'active').map(({ manifest }) => manifest);
  }

  #refuseTakenNames(manifest: PluginManifest): void {
    const wanted = new Set(claims(manifest));
    for (const other of this.#active()) {
      const taken = claims(other).find((claim) => wanted.has(claim));
      if (taken) {
        throw new RowmillError('CONFIG_INVALID', `${other.name} and ${manifest.name} both provide ${taken}`);
      }
    }
  }
}

/** Returns the names of the components that a manifest offers, by kind, for listing a plugin. */
export function componentNames(manifest: PluginManifest): Record<string, string[]> {
  return Object.fromEntries(
    KINDS.filter((kind) => manifest[kind]).map((kind) => [kind, Object.keys(manifest[kind] ?? {})]),
  );
}

/**
 * Returns the text that tells a user why a manifest with another `apiVersion` is not used, and what to
 * upgrade.
 */
export function incompatibility({ apiVersion }: PluginManifest): string {
  return `it is for plugin API ${apiVersion}, and this Rowmill has ${PLUGIN_API_VERSION}. Upgrade ${apiVersion < PLUGIN_API_VERSION ? 'the plugin' : 'Rowmill'}`;
}

function claims(manifest: PluginManifest): string[] {
  const names = KINDS.flatMap((kind) =>
    Object.keys(manifest[kind] ?? {}).map((name) => `the ${kind.slice(0, -1)} ${name}`),
  );
  const extensions = Object.values(manifest.formats ?? {}).flatMap((format) => format.extensions);
  return [...names, ...extensions.map((extension) => `a format for ${extension} files`)];
}
