import { isFailure, type KeyPath, type Registry } from '@rowmill/core';
import { Pipeline, type PipelineOptions } from '@rowmill/engine';
import { checkPipeline } from './check/check-pipeline.js';
import type { Planned } from './check/component-checker.js';
import { ConfigError, type ConfigProblem } from './config-error.js';
import type { PipelineDocument } from './config-loader.js';

/** What a pipeline file doesn't say, because it depends on where the pipeline runs. */
export type RuntimeOptions = Pick<PipelineOptions, 'logger' | 'threads' | 'limits'>;

/** Makes pipelines from their descriptions, with the components of one registry. */
export class PipelineBuilder {
  constructor(private readonly registry: Registry) {}

  /** Opens no data. Fails with one `ConfigError` for all problems, and constructs nothing until the whole is valid. */
  async build(document: PipelineDocument, runtime: RuntimeOptions = {}): Promise<Pipeline> {
    const problems: ConfigProblem[] = [];
    const complain = (path: KeyPath, message: string) =>
      void problems.push({ path, message, position: document.locate?.(path) });
    const stopAtProblems = () => {
      if (problems.length > 0) throw new ConfigError(problems, document.file);
    };
    const attempt = async <Result>(path: KeyPath, work: () => Promise<Result>) => {
      try {
        return await work();
      } catch (error) {
        complain(path, isFailure(error) ? error.message : `can't be built: ${(error as Error).message}`);
        return undefined as Result;
      }
    };
    const build = <Product>(planned: Planned<Product>) =>
      attempt(planned.path, () => create(planned, document.folder));

    const plan = checkPipeline(document.content, this.registry, complain);
    stopAtProblems();

    const source = await build(plan.source);
    const processors = await Promise.all(plan.processors.map(build));
    const sink = await build(plan.sink);
    stopAtProblems();

    const pipeline = new Pipeline({ ...runtime, source, processors, sink, batchSize: plan.batchSize });
    await attempt(['sink'], () => pipeline.verify());
    stopAtProblems();
    return pipeline;
  }
}

async function create<Product>(planned: Planned<Product>, folder: string): Promise<Product> {
  const { component, options, extension, reader, writer, storage } = planned;
  const part = <Part>(inner: Planned<Part> | undefined) =>
    inner
      ? create(inner, folder)
      : Promise.reject(new TypeError('only a source or sink with usesFiles has a format'));
  return component.create(options, {
    folder,
    extension,
    reader: () => part(reader),
    writer: () => part(writer),
    storage: async () => storage && create(storage, folder),
  });
}
