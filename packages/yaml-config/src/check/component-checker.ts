import * as z from 'zod';
import type { Component, FileSystem, Format, Registry, TabularReader, TabularWriter } from '@rowmill/core';
import { type ArchiveReader, isWebUrl, type KeyPath, withoutQuery } from '@rowmill/core/advanced';
import { withFolderSlash } from '../folder-path.js';
import { isMapping, type Mapping } from '../mapping.js';
import { skipIfUnknown, Template, withValues } from '../references/template.js';
import { checkOptions, choices, type Complain } from './check-options.js';
import { adviceOnType, whereToGet } from './unknown-type.js';

/** A component with its checked options, ready to be built. */
export interface Planned<Product> {
  readonly type?: string;
  readonly component: Component<Product>;
  readonly options: unknown;
  readonly path: KeyPath;
  readonly extension?: string;
  readonly reader?: Planned<TabularReader>;
  /** The reader for each file extension, if the path is a folder. */
  readonly readers?: ReadonlyMap<string, Planned<TabularReader>>;
  readonly writer?: Planned<TabularWriter>;
  readonly storage?: Planned<FileSystem>;
  readonly archives?: readonly Planned<ArchiveReader>[];
}

type Side = 'reader' | 'writer';

const NO_OPTIONS = z.strictObject({});

/**
 * Finds components in the registry and checks their options. Its results are incomplete if it has reported any problem.
 */
export class ComponentChecker {
  constructor(
    private readonly registry: Registry,
    private readonly complain: Complain,
  ) {}

  /**
   * Checks one component's description against the components on offer.
   * @param side Whether the component needs a format's reader or its writer, if it uses files.
   * @param table The table's name, if the component is to get the defaults that `each_table` gives.
   */
  check<Product>(
    offered: ReadonlyMap<string, Component<Product>>,
    given: unknown,
    path: KeyPath,
    side?: Side,
    table?: string,
  ): Planned<Product> | undefined {
    if (!isMapping(given)) return void this.complain(path, 'must be a mapping with a type');
    const { type: written, ...stated } = given;
    if (skipIfUnknown(written)) return undefined;
    const type = textOf(written);
    const component = typeof type === 'string' ? offered.get(type) : undefined;
    if (!component) {
      const what = type === undefined ? 'is missing' : 'is not a known type';
      return void this.complain(
        [...path, 'type'],
        `${what}. ${adviceOnType(type, [...offered.keys()], this.registry)}`,
      );
    }
    const [defaults] =
      table === undefined
        ? []
        : (component.forTables?.([{ name: table, options: withValues(stated) }]) ?? []);
    const options = { ...defaults, ...stated };
    if (!component.usesFiles || !side) {
      const planned = this.#plan(component, options, path, ['type']);
      const fixed = planned.options === undefined ? undefined : component.format?.(planned.options);
      const reader = fixed && (this.#checkFormat(fixed, undefined, path, 'reader') as Planned<TabularReader>);
      return { ...planned, type: type as string, reader };
    }

    const { format, storage, ...own } = options;
    const location = textOf(own.path);
    const file = typeof location === 'string' && location !== '' ? withFolderSlash(location) : undefined;
    if (file !== undefined && file !== location) own.path = file;
    const isFormatUnknown =
      skipIfUnknown(isMapping(format) ? format.type : format) ||
      (own.path instanceof Template &&
        own.path.hasUnknownEnd &&
        !namesFormat(format) &&
        skipIfUnknown(own.path));
    const archives = file === undefined ? [] : this.#archivesOn(file, side, path);
    return {
      ...this.#plan(component, own, path, ['type', 'format', 'storage']),
      type: type as string,
      storage: this.#checkStorage(storage, file, path),
      archives,
      ...(isFormatUnknown ? {} : this.#checkFormats(format, file, archives.length > 0, path, side)),
    };
  }

  #checkFormats(
    given: unknown,
    file: string | undefined,
    isArchived: boolean,
    owner: KeyPath,
    side: Side,
  ): Partial<Planned<never>> | undefined {
    const path = [...owner, 'format'];
    const isUrl = file !== undefined && isWebUrl(file);
    if (isUrl && side === 'writer')
      return void this.complain([...owner, 'path'], 'is a web URL, which can only be read');
    if (file?.endsWith('/') && !isUrl) return this.#checkParts(given, path, side);
    if (file !== undefined && (isUrl || isArchived)) return this.#checkReaders(given, file, path);
    return { [side]: this.#checkFormat(given, file, path, side) };
  }

  /** Finds the archives that a path names. A web URL that shows no format may turn out to be any. */
  #archivesOn(file: string, side: Side, owner: KeyPath): Planned<ArchiveReader>[] {
    const names = withoutQuery(file)
      .toLowerCase()
      .replace(/^\w+:\/\/[^/]*/, '')
      .split('/');
    const mayBeAny = isWebUrl(file) && !this.registry.formatOf(file);
    const offered = [...this.registry.all('archives')];
    const endsAs = ([type]: [string, unknown]) => names.at(-1)?.endsWith(`.${type}`);
    if (side === 'writer' && offered.some(endsAs))
      this.complain(
        [...owner, 'path'],
        'is an archive, which can only be read. To compress a file, end its name in .gz.',
      );
    return offered
      .filter(([type]) => side === 'reader' && (mayBeAny || names.some((name) => name.endsWith(`.${type}`))))
      .map(([, component]) => this.#plan(component, {}, owner, []));
  }

  /**
   * Checks the format of a folder, whose name has no extension to show it. By default its parts are written as Parquet,
   * and each is read in the format of its own extension.
   */
  #checkParts(given: unknown, path: KeyPath, side: Side): Partial<Planned<never>> {
    const { type, ...options } = isMapping(given) ? given : { type: given };
    if (side === 'writer') {
      const writer = this.#checkFormat(given, 'part.parquet', path, side) as
        Planned<TabularWriter> | undefined;
      return { writer, extension: writer?.extension ?? writer?.type };
    }
    const formats = [...this.registry.all('formats').values()].filter(({ reader }) => reader);
    const readerFor = (file: string) => this.#checkFormat(given, file, path, side) as Planned<TabularReader>;
    if (type === undefined && Object.keys(options).length === 0)
      return {
        readers: new Map(formats.flatMap(extensionsOf).map((each) => [each, readerFor(`part${each}`)])),
      };
    const reader = readerFor('part') as Planned<TabularReader> | undefined;
    const extensions = formats.filter((format) => format.reader === reader?.component).flatMap(extensionsOf);
    // The empty extension is included because Hive writes parts that have none.
    return { reader, readers: reader && new Map([...extensions, ''].map((each) => [each, reader])) };
  }

  /**
   * Checks the format of a web URL or of an archive. If the path doesn't show it, the response or the member's name picks
   * one of those that take the options.
   */
  #checkReaders(given: unknown, file: string, path: KeyPath): Partial<Planned<never>> {
    const formats = this.registry.all('formats');
    const shown = this.registry.formatOf(file);
    const isShown =
      namesFormat(given) || (shown && !this.registry.all('archives').has(shown.extension.slice(1)));
    const readers = new Map<string, Planned<TabularReader>>();
    for (const extension of isShown ? [] : [...formats.values()].flatMap(extensionsOf)) {
      const problems: unknown[] = [];
      const checker = new ComponentChecker(this.registry, (problem) => void problems.push(problem));
      const reader = checker.#checkFormat(given, `file${extension}`, path, 'reader');
      if (problems.length === 0) readers.set(extension, reader as Planned<TabularReader>);
    }
    const [reader = this.#checkFormat(given, file, path, 'reader') as Planned<TabularReader>] =
      readers.values();
    return { reader, readers };
  }

  #plan<Product>(
    component: Component<Product>,
    given: Mapping,
    path: KeyPath,
    otherKeys: string[],
  ): Planned<Product> {
    const options = checkOptions(component.options ?? NO_OPTIONS, given, path, otherKeys, this.complain);
    return { component, options, path };
  }

  #checkStorage(given: unknown, file: string | undefined, owner: KeyPath): Planned<FileSystem> | undefined {
    const storages = this.registry.all('storages');
    const scheme = /^([a-z][a-z\d+.-]+):\/\//i.exec(file ?? '')?.[1];
    if (scheme !== undefined && !storages.has(scheme)) {
      return void this.complain(
        [...owner, 'path'],
        `is a kind of URL that no storage reads or writes. ${whereToGet(scheme, this.registry) ?? ''}`.trim(),
      );
    }
    if (scheme !== undefined && isMapping(given) && textOf(given.type) === 'local')
      return void this.complain([...owner, 'storage', 'type'], `must be ${scheme}, as the path is`);
    const storage = given === undefined ? scheme && { type: scheme } : given;
    return storage === undefined ? undefined : this.check(storages, storage, [...owner, 'storage']);
  }

  #checkFormat(
    given: unknown,
    file: string | undefined,
    path: KeyPath,
    side: Side,
  ): Planned<unknown> | undefined {
    const { type, ...options } = isMapping(given) ? given : { type: given };
    const name = textOf(type);
    const formats = new Map([...this.registry.all('formats')].filter(([, format]) => format[side]));
    let { format, extension } = this.registry.formatOf(file ?? '') ?? {};
    if (name !== undefined) {
      format = typeof name === 'string' ? formats.get(name) : undefined;
      extension = format?.extensions.find((each) => each === extension);
    }
    // A format can also be named by one of its extensions. For example, `tsv` names CSV with tabs.
    if (typeof name === 'string' && !format)
      ({ format, extension } = this.registry.formatOf(`.${name}`) ?? {});

    const component: Component<unknown> | undefined = format?.[side];
    if (component) {
      return {
        ...this.#plan(component, options, path, ['type']),
        type: format?.extensions.at(0),
        extension: format && extensionsOf(format).find((each) => each === extension),
      };
    }
    const names = [...formats.keys()];
    if (name !== undefined)
      this.complain(
        isMapping(given) ? [...path, 'type'] : path,
        `is not a known format. ${adviceOnType(name, names, this.registry)}`,
      );
    else if (file !== undefined)
      this.complain(
        path,
        `is needed, since the path's extension doesn't show it. ${whereToGet(/\.(\w+?)(\.gz)?$/.exec(file.toLowerCase())?.[1], this.registry) ?? choices(undefined, names)}`,
      );
    return undefined;
  }
}

/**
 * Returns a value with its references expanded. It is for a key such as `type`, which is read before any schema is
 * known.
 */
function textOf(value: unknown): unknown {
  return value instanceof Template ? value.expansion.text : value;
}

function namesFormat(format: unknown): boolean {
  return (isMapping(format) ? format.type : format) !== undefined;
}

function extensionsOf({ extensions, otherExtensions = [] }: Format): string[] {
  return [...extensions, ...otherExtensions];
}
