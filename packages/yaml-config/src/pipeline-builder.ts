import {
  type BuildContext,
  isFailure,
  type KeyPath,
  type Processor,
  type Registry,
  type Sink,
} from '@rowmill/core';
import { Pipeline, type PipelineOptions, type RunOptions } from '@rowmill/engine';
import { type Attempt, buildRules } from './build-rules.js';
import { checkPipeline, type PipelinePlan } from './check/check-pipeline.js';
import type { Planned } from './check/component-checker.js';
import { withParams } from './check/params.js';
import { ConfigError, type ConfigProblem } from './config-error.js';
import type { PipelineDocument } from './config-loader.js';
import type { Mapping } from './mapping.js';
import { UserCode } from './user-code.js';

/** What a pipeline file doesn't say, because it depends on the run. */
export interface RuntimeOptions
  extends Pick<PipelineOptions, 'logger' | 'threads' | 'limits'>, Pick<RunOptions, 'maxRecords'> {
  /** Values for the file's `params`. */
  readonly params?: Readonly<Record<string, string>>;
  /** With false, the pipeline is only good for `check`, and its sinks' variables needn't be set. */
  readonly buildsSinks?: boolean;
  /** By default, the process's own. */
  readonly environment?: Readonly<Record<string, string | undefined>>;
}

const UNBUILT: Sink = {
  open: () => Promise.reject(new TypeError('this pipeline was built without its sinks')),
};

/** Makes pipelines from their descriptions. It owns the connections that they share, so close it after their runs. */
export class PipelineBuilder {
  readonly #shared = new Map<string, { resource: Promise<unknown>; close(resource: never): Promise<void> }>();

  /** @param provided Gives the packages that users' modules can import without installing them, each with its file. */
  constructor(
    private readonly registry: Registry,
    private readonly provided?: () => Record<string, string>,
  ) {}

  /** Opens no data. Fails with one `ConfigError` for all problems, and constructs nothing until the whole is valid. */
  async build(document: PipelineDocument, runtime: RuntimeOptions = {}): Promise<Pipeline> {
    return (await this.#assemble(document, runtime, runtime.environment ?? process.env)) as Pipeline;
  }

  /** Fails as `build` would, but reads no environment variable, and so leaves out the components that need one. */
  async validate(document: PipelineDocument, { params }: Pick<RuntimeOptions, 'params'> = {}): Promise<void> {
    await this.#assemble(document, { params });
  }

  /** Closes everything, and then fails with the first error if there was one. */
  async close(): Promise<void> {
    const shared = [...this.#shared.values()];
    this.#shared.clear();
    const closings = shared.map((each) =>
      each.resource.then(
        (resource) => each.close(resource as never),
        () => undefined,
      ),
    );
    await Promise.allSettled(closings);
    await Promise.all(closings);
  }

  async #assemble(
    document: PipelineDocument,
    runtime: RuntimeOptions,
    environment?: RuntimeOptions['environment'],
  ) {
    const problems: ConfigProblem[] = [];
    const complain = (path: KeyPath, message: string) =>
      void problems.push({ path, message, position: document.locate?.(path) });
    const stopAtProblems = () => {
      if (problems.length > 0) throw new ConfigError(problems, document.file);
    };
    const attempt: Attempt = async (path, work) => {
      try {
        return await work();
      } catch (error) {
        complain(path, isFailure(error) ? error.message : `can't be built: ${(error as Error).message}`);
        return undefined;
      }
    };

    const { buildsSinks = true } = runtime;
    const content = document.isLiteral
      ? document.content
      : withParams(document.content, runtime.params ?? {}, environment !== undefined, complain);
    const plan = checkPipeline({ ...document, content }, this.registry, complain);
    for (const { path, name } of environment ? componentsOf(plan, buildsSinks).flatMap(variablesOf) : []) {
      if (!environment?.[name]) complain(path, `the environment variable ${name} is not set`);
    }
    stopAtProblems();

    const userCode = new UserCode(document.folder, this.provided);
    const context = {
      load: (reference: string) => userCode.load(reference),
      folder: document.folder,
      environment: (name: string) => environment?.[name] ?? '',
      shared: this.#share,
    };
    const build = async <Product>(planned: Planned<Product>) =>
      environment || variablesOf(planned).length === 0
        ? attempt(planned.path, () => create(planned, context))
        : undefined;
    const source = await build(plan.source);
    const rules = await buildRules(plan, userCode, attempt);
    const processors: Processor[] = [];
    for (const planned of plan.processors) processors.push((await build(planned)) as Processor);
    const deadLetter = plan.deadLetter && (await build(plan.deadLetter));
    const sink = buildsSinks ? await build(plan.sink) : UNBUILT;
    stopAtProblems();
    if (!source || !sink) return undefined;

    const { logger, threads, limits } = runtime;
    const { batch_size: batchSize, halt_on: haltOn, on_error: given } = plan.settings;
    const policy = { deadLetter, haltOn, onError: given === 'log_and_continue' ? given : undefined };
    const pipeline = new Pipeline({
      logger,
      threads,
      limits,
      source,
      rules,
      processors,
      sink,
      batchSize,
      ...policy,
    });
    await attempt(['sink'], () => pipeline.verify(runtime));
    stopAtProblems();
    return pipeline;
  }

  readonly #share: BuildContext['shared'] = <Resource>(
    key: string,
    open: () => Promise<Resource>,
    close: (resource: Resource) => Promise<void>,
  ) => {
    const entry = this.#shared.get(key) ?? { resource: open(), close };
    this.#shared.set(key, entry);
    return entry.resource as Promise<Resource>;
  };
}

/** Those that were found, even if others were not. */
function componentsOf({ source, processors, sink }: PipelinePlan, withSink: boolean): Planned<unknown>[] {
  return [source, ...processors, ...(withSink ? [sink] : [])].filter(Boolean);
}

function variablesOf({ component, options, path }: Planned<unknown>): { path: KeyPath; name: string }[] {
  return (component.variables ?? []).flatMap((key) => {
    const name = (options as Mapping | undefined)?.[key];
    return typeof name === 'string' ? [{ path: [...path, key], name }] : [];
  });
}

async function create<Product>(
  planned: Planned<Product>,
  common: Pick<BuildContext, 'folder' | 'load' | 'environment' | 'shared'>,
): Promise<Product> {
  const { component, options, extension, reader, writer, storage } = planned;
  const part = <Part>(inner: Planned<Part> | undefined) =>
    inner
      ? create(inner, common)
      : Promise.reject(new TypeError('only a source or sink with usesFiles has a format'));
  return component.create(options, {
    ...common,
    extension,
    reader: () => part(reader),
    writer: () => part(writer),
    storage: async () => storage && create(storage, common),
  });
}
