import * as z from 'zod';
import type { Processor, Registry, Sink, Source } from '@rowmill/core';
import type { Mapping } from '../mapping.js';
import { checkOptions, type Complain } from './check-options.js';
import { ComponentChecker, type Planned } from './component-checker.js';

const component = z.unknown().nonoptional();

const pipelineKeys = z.strictObject({
  version: z.literal(1),
  name: z.string().min(1).optional().describe('What the pipeline is called'),
  params: z
    .record(z.string().regex(/^\w+$/), z.union([z.string(), z.number(), z.bigint(), z.boolean(), z.null()]))
    .optional()
    .describe('Names for --param, with their defaults'),
  source: component,
  processors: z.array(z.unknown()).default([]),
  sink: component,
  batch_size: z.int().min(1).optional().describe('The most rows in a batch'),
});

export interface PipelinePlan {
  readonly source: Planned<Source>;
  readonly processors: readonly Planned<Processor>[];
  readonly sink: Planned<Sink>;
  readonly batchSize?: number;
}

/** Complains of everything that is wrong. The plan is whole only if there was nothing. */
export function checkPipeline(content: Mapping, registry: Registry, complain: Complain): PipelinePlan {
  const keys = checkOptions(pipelineKeys, content, [], [], complain);
  const checker = new ComponentChecker(registry, complain);
  const { source, sink, processors } = content;
  return {
    source: source !== undefined && checker.check(registry.all('sources'), source, ['source'], 'reader'),
    processors: (Array.isArray(processors) ? processors : []).map((processor, index) =>
      checker.check(registry.all('processors'), processor, ['processors', index]),
    ),
    sink: sink !== undefined && checker.check(registry.all('sinks'), sink, ['sink'], 'writer'),
    batchSize: keys?.batch_size,
  } as PipelinePlan;
}
