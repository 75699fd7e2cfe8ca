import type { output, ZodType } from 'zod';
import type { ArchiveReader } from './contracts/archive.js';
import type { DeadLetterStore } from './contracts/dead-letters.js';
import type { FileSystem } from './contracts/file-system.js';
import type { TabularReader, TabularWriter } from './contracts/format.js';
import type { Processor } from './contracts/processor.js';
import type { Sink } from './contracts/sink.js';
import type { Source } from './contracts/source.js';
import type { Workspace } from './contracts/workspace.js';

/**
 * The version of the plugin API that this release implements. A manifest is used only if its `apiVersion`
 * equals it.
 */
export const PLUGIN_API_VERSION = 1;

/** A value that a user's module exports, as `BuildContext.load` returns it. */
export interface UserExport {
  readonly name: string;
  readonly value: unknown;
  /**
   * Returns the result of calling or constructing the value with no arguments, or the value itself if it is
   * an object.
   */
  instance(): Promise<unknown>;
}

/**
 * A build context is what a component's `create` gets beside its options. It gives access to the pipeline
 * file's folder, environment variables, shared resources and formats.
 */
export interface BuildContext {
  /** The folder where relative paths start. */
  readonly folder: string;

  /** Loads `module:export` from beside the pipeline file or from a package, and so runs that module's code. */
  load(reference: string): Promise<UserExport>;

  /**
   * Returns the value of an environment variable that one of the component's `variables` options names. The
   * variable is known to be set.
   */
  environment(name: string): string;

  /**
   * For an option whose whole value is one `${…}` reference, returns the other value that its text may mean,
   * such as 5 for `'5'`. Use it in a component that learns only from the rows which type is wanted.
   */
  otherReading?(option: string): string | number | bigint | boolean | undefined;

  /** Returns the entries of an option's mapping in the file's order. JavaScript puts a key such as `2024` first. */
  inOrder?<Value>(option: string, mapping: Readonly<Record<string, Value>>): [string, Value][];

  /**
   * Returns one resource, such as a connection pool, to all the components that ask with the same key. The
   * builder closes it.
   */
  shared<Resource>(
    key: string,
    open: () => Promise<Resource>,
    close: (resource: Resource) => Promise<void>,
  ): Promise<Resource>;

  /**
   * The extension that the user's path has, such as `.tsv`, if it is one of the format's. It is given to
   * readers, writers and sinks with `usesFiles`.
   */
  readonly extension?: string;

  /**
   * Builds the reader that the `format` key describes, for a component that has `usesFiles`. `writer` and
   * `storage` do likewise.
   */
  reader(): Promise<TabularReader>;
  /**
   * Builds a reader for each extension that the files in a folder may have, for a path that ends in `/`.
   * Without a `format` key, that is every known extension. A URL or an archive that doesn't show its format has
   * readers too, and any other path has none.
   */
  readers(): Promise<ReadonlyMap<string, TabularReader>>;
  writer(): Promise<TabularWriter>;
  /**
   * Builds the storage that the `storage` key or the path's scheme names, or returns undefined if neither
   * names one.
   */
  storage(): Promise<FileSystem | undefined>;
  /** Builds the readers of the archives that a source's path may lead into. */
  archives(): Promise<ArchiveReader[]>;
}

/**
 * A component tells Rowmill how to build a source, sink, processor or other part from its options in a
 * pipeline file. A `PluginManifest` lists its components by name. Use `defineComponent` to have the options
 * typed.
 */
export interface Component<Product, Options = unknown> {
  /**
   * The keys that the component takes beside `type`. Without a schema it takes none. Params and variables are replaced
   * in every text value, unless the option has `.meta({ references: 'literal' })`. With `references: 'sql'` the text is
   * also left as it is, and a reference to a declared param or a variable in it is refused.
   */
  readonly options?: ZodType<Options>;

  /**
   * A source or sink with a `path` option sets this to take the keys `format` and `storage` as well.
   * They are checked along with the rest of the pipeline, and default to what the path implies.
   */
  readonly usesFiles?: boolean;

  /** For a source that always reads one format: describes it as the key `format` would, for `BuildContext.reader`. */
  format?(options: Options): { readonly type: string };

  /**
   * The keys of the options that name an environment variable. `validate` doesn't build a component that has
   * one of them set. A nested key has dots, as in `auth.token_env`.
   */
  readonly variables?: readonly string[];

  /**
   * Returns properties that the result of `create` would have, so that `validate` can refuse a pipeline
   * without building it.
   */
  traits?(options: Options): Partial<Product>;

  /**
   * Returns the default options for each of these tables under `each_table`, such as the one that takes its name. A
   * writer gets all the tables that share its file, also without `each_table`.
   */
  forTables?(
    tables: readonly { name: string; options: Readonly<Record<string, unknown>> }[],
  ): Record<string, unknown>[];

  /** The keys of the options that don't affect the rows, and so may change before a checkpoint is resumed. */
  readonly incidental?: readonly string[];

  /**
   * Builds the component from options that have been checked. It must open no data, since `validate` calls it
   * too.
   */
  create(options: Options, context: BuildContext): Product | Promise<Product>;
}

/**
 * A format ties file extensions to a reader, a writer or both. A plugin lists it under `formats` in its
 * manifest.
 *
 * @example
 * const format: Format = { extensions: ['.lines'], reader: { create: () => new LinesReader() } };
 */
export interface Format {
  /** The extensions of the format's files, in lower case and with the dot. */
  readonly extensions: readonly string[];
  /** Extensions that other kinds of file have too, such as `.txt`. Another plugin may claim them, and a named format ignores them. */
  readonly otherExtensions?: readonly string[];
  readonly reader?: Component<TabularReader>;
  readonly writer?: Component<TabularWriter>;
}

/** The kinds of component that a plugin may offer, by the key under which its manifest lists them. */
export interface ComponentKinds {
  sources: Component<Source>;
  sinks: Component<Sink>;
  processors: Component<Processor>;
  storages: Component<FileSystem>;
  /** Each is named after its extension, without the dot. */
  archives: Component<ArchiveReader>;
  deadLetters: Component<DeadLetterStore>;
  workspaces: Component<Workspace>;
  formats: Format;
}

type Offers = { readonly [Kind in keyof ComponentKinds]?: Readonly<Record<string, ComponentKinds[Kind]>> };

/**
 * A plugin manifest is the default export of a plugin, and lists the components that it offers. Importing it
 * registers nothing and should load nothing heavy.
 */
export interface PluginManifest extends Offers {
  readonly name: string;
  readonly version: string;
  readonly apiVersion: number;
  /**
   * Maps extensions that no format has to the name of the format in which to read their files. Such files are
   * never written.
   */
  readonly readAs?: Readonly<Record<string, string>>;
}

/**
 * Returns a plugin's manifest unchanged, so that TypeScript checks it and an editor completes it.
 *
 * @example
 * export default definePlugin({
 *   name: 'my-plugin',
 *   version: '1.0.0',
 *   apiVersion: 1,
 *   processors: { unchanged: { create: () => ({ process: (batch) => batch }) } },
 * });
 */
export function definePlugin(manifest: PluginManifest): PluginManifest {
  return manifest;
}

/**
 * Returns a component unchanged, with the options that its `create` takes typed from its zod schema.
 *
 * @example
 * const greeter = defineComponent({
 *   options: z.strictObject({ name: z.string() }),
 *   create: ({ name }) => new Greeter(name),
 * });
 */
export function defineComponent<Product, Schema extends ZodType>(
  component: Component<Product, output<Schema>> & { options: Schema },
): Component<Product> {
  return component;
}
