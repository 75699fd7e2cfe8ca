import {
  type BuildContext,
  codeOf,
  isFailure,
  type Problem,
  type Processor,
  RowmillError,
  type Sink,
  type TabularReader,
} from '@rowmill/core';
import { camelCased, isStandardSchema, type KeyPath } from '@rowmill/core/advanced';
import type { TableOptions } from '@rowmill/engine';
import { Column, isRecordCheck, problemsWithKeys, TableRules } from '@rowmill/schema';
import { inFileOrder } from './check/check-columns.js';
import type { Complain } from './check/check-options.js';
import type { PlannedTable } from './check/check-pipeline.js';
import type { Planned } from './check/component-checker.js';
import type { PipelineDocument } from './config-loader.js';
import { PLUGIN_FAILED } from './guard/supervisor.js';
import type { Mapping } from './mapping.js';
import type { References } from './references/references.js';

type Common = Pick<BuildContext, 'folder' | 'load' | 'environment' | 'shared'> &
  Pick<PipelineDocument, 'locate'>;

/** The components of one table, as far as they could be built. */
export interface BuiltTable extends Partial<TableOptions> {
  readonly plan: PlannedTable;
  readonly name?: string;
  /** Whether the source, the processors and the sink were all built. */
  readonly isWhole: boolean;
}

const UNBUILT: Sink = {
  open: () => Promise.reject(new TypeError('this pipeline was built without its sinks')),
};

/** Constructs the components of a checked pipeline, and reports a problem for each that can't be constructed. */
export class Assembly {
  /**
   * @param hasEnvironment Whether environment variables may be read. If not, no component that needs one is
   * constructed.
   */
  constructor(
    private readonly common: Common,
    private readonly hasEnvironment: boolean,
    private readonly references: References,
    private readonly complain: Complain,
  ) {}

  async build<Product>(planned: Planned<Product> | undefined): Promise<Product | undefined> {
    if (!planned) return undefined;
    // The component's traits stand in for it. They are enough for `Pipeline.validate`, but can't be run.
    if (!this.hasEnvironment && variablesOf(planned).length > 0)
      return planned.component.traits?.(planned.options) as Product | undefined;
    return this.#attemptAt(planned.path, () => create(planned, this.common, this.references));
  }

  async buildTable(plan: PlannedTable, buildsSink: boolean): Promise<BuiltTable> {
    const source = await this.build(plan.source);
    // A pipeline's only table is named after its source. Results and dead letters store that name, so it must not
    // reveal a variable's value.
    const { pseudonym } = this.references.redactor;
    const takesVariable =
      plan.name === undefined && this.references.hasVariableUnder([...plan.path, 'source']);
    const nameOf = (table: string) => (takesVariable ? pseudonym(table) : table);
    const rules = await this.#buildRules(plan, nameOf);
    const processors: Processor[] = [];
    for (const planned of plan.processors) processors.push((await this.build(planned)) as Processor);
    const sink = buildsSink ? await this.build(plan.sink) : plan.sink && UNBUILT;
    const isWhole = source !== undefined && (sink !== undefined || !plan.sink) && processors.every(Boolean);
    return {
      plan,
      name: plan.name ?? (source && nameOf(source.name ?? 'rows')),
      source,
      rules,
      processors,
      sink,
      isWhole,
    };
  }

  checkKeys(tables: readonly BuiltTable[], cascade: boolean): void {
    const named = tables.flatMap(({ name, rules, plan }) =>
      name === undefined ? [] : { name, rules, hasSink: plan.sink !== undefined },
    );
    for (const { table, column = '', message } of problemsWithKeys(named, cascade)) {
      const { path, columns } = (tables.find(({ name }) => name === table) as BuiltTable).plan;
      const isOnColumn = columns.some(([name, { foreignKey }]) => name === column && foreignKey);
      this.complain(
        isOnColumn ? [...path, 'columns', column, 'foreign_key'] : [...path, 'foreign_keys'],
        message,
      );
    }
  }

  /**
   * Runs some work and returns its result. If the work fails, this reports a problem at `path` and returns undefined.
   */
  async attempt<Result>(
    path: KeyPath | ((problem: Partial<Problem>) => KeyPath),
    work: () => Promise<Result> | Result,
  ): Promise<Result | undefined> {
    try {
      return await work();
    } catch (error) {
      if (codeOf(error) === PLUGIN_FAILED) throw error;
      const message = isFailure(error) ? error.message : `can't be built: ${(error as Error).message}`;
      this.complain(typeof path === 'function' ? path(error as Problem) : path, message);
      return undefined;
    }
  }

  /**
   * Like `attempt`, but ignores a failure if the options at `path` have a param or a variable whose value is not known
   * yet.
   */
  #attemptAt<Result>(path: KeyPath, work: () => Promise<Result>): Promise<Result | undefined> {
    const mayFail = path.length > 0 && this.references.hasUnknownUnder(path);
    return this.attempt(path, () => (mayFail ? work().catch(() => undefined) : work()));
  }

  async #buildRules(
    { path, columns, settings }: PlannedTable,
    nameOf: (table: string) => string,
  ): Promise<TableRules | undefined> {
    const load = async (reference: string) => {
      const loaded = await this.common.load(reference);
      const check = await loaded.instance();
      // The method is looked up only once, since a lookup through the guard's proxy for every row would be slow.
      if (isStandardSchema(check)) return { name: loaded.name, check: { '~standard': check['~standard'] } };
      if (isRecordCheck(check) && !isStandardSchema(check))
        return {
          name: loaded.name,
          check:
            'validate' in check
              ? { validate: check.validate.bind(check) }
              : { isValid: check.isValid.bind(check) },
        };
      throw new RowmillError(
        'CONFIG_INVALID',
        `${reference} must give a Standard Schema, or an object with a validate or an isValid method`,
      );
    };
    const validators = [];
    for (const [index, reference] of settings.validators.entries())
      validators.push(await this.#attemptAt([...path, 'validators', index], () => load(reference)));
    const options = {
      extraColumns: settings.extra_columns,
      foreignKeys: settings.foreign_keys.map((key) => camelCased({ ...key, table: nameOf(key.table) })),
      validators: validators.filter((each) => each !== undefined),
    };
    return this.attempt(
      [...path, 'columns'],
      () =>
        new TableRules(
          columns.map(
            ([name, declared]) =>
              new Column(name, { ...declared, foreignKey: declared.foreignKey?.replace(/^[^.]+/, nameOf) }),
          ),
          options,
        ),
    );
  }
}

/** Lists the environment variables that a component's options name, each with the path of its option. */
export function variablesOf({
  component,
  options,
  path,
}: Planned<unknown>): { path: KeyPath; name: string }[] {
  return (component.variables ?? []).flatMap((key) => {
    const keys = key.split('.');
    const name = keys.reduce((part, each) => (part as Mapping | undefined)?.[each], options);
    return typeof name === 'string' ? [{ path: [...path, ...keys], name }] : [];
  });
}

async function create<Product>(
  planned: Planned<Product>,
  common: Common,
  references: References,
): Promise<Product> {
  const { component, options, extension, reader, readers = [], writer, storage, archives = [] } = planned;
  const part = <Part>(inner: Planned<Part> | undefined) =>
    inner
      ? create(inner, common, references)
      : Promise.reject(new TypeError('only a source or sink with usesFiles has a format'));
  const { locate, ...shared } = common;
  return component.create(options, {
    ...shared,
    extension,
    otherReading: (option) => references.otherReadingAt([...planned.path, option]),
    inOrder: (option, mapping) => inFileOrder(Object.entries(mapping), [...planned.path, option], { locate }),
    reader: () => part(reader),
    async readers() {
      const built = new Map<Planned<TabularReader>, TabularReader>();
      for (const [, each] of readers) built.set(each, built.get(each) ?? (await part(each)));
      return new Map([...readers].map(([ending, each]) => [ending, built.get(each) as TabularReader]));
    },
    archives: () => Promise.all(archives.map(part)),
    writer: () => part(writer),
    storage: async () => storage && create(storage, common, references),
  });
}
