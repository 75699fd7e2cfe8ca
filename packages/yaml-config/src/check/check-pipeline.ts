import * as z from 'zod';
import type { DeadLetterStore, Processor, Registry, Sink, Source } from '@rowmill/core';
import type { ColumnOptions } from '@rowmill/schema';
import type { PipelineDocument } from '../config-loader.js';
import { isMapping } from '../mapping.js';
import { checkOptions, type Complain } from './check-options.js';
import { checkColumns } from './check-columns.js';
import { ComponentChecker, type Planned } from './component-checker.js';

const component = z.unknown().nonoptional();

const pipelineKeys = z
  .strictObject({
    version: z.literal(1),
    name: z.string().min(1).optional().describe('What the pipeline is called'),
    params: z
      .record(z.string().regex(/^\w+$/), z.union([z.string(), z.number(), z.bigint(), z.boolean(), z.null()]))
      .optional()
      .describe('Names for --param, with their defaults'),
    source: component,
    columns: z
      .record(z.string(), z.unknown())
      .optional()
      .describe('Each declared column with its type or its properties'),
    extra_columns: z
      .enum(['keep', 'drop', 'fail'])
      .default('keep')
      .describe('What happens to the columns that are not declared'),
    validators: z.array(z.string()).default([]).describe('Record validators, each as module:export'),
    processors: z.array(z.unknown()).default([]),
    sink: component,
    dead_letter: z
      .unknown()
      .optional()
      .describe('Where rejected rows are kept: a path, or a mapping with one'),
    on_error: z
      .enum(['fail', 'log_and_continue', 'dead_letter'])
      .optional()
      .describe('What a bad row does to the run'),
    halt_on: z
      .enum(['warning', 'error', 'critical'])
      .default('critical')
      .describe('The least severe message that fails the run'),
    batch_size: z.int().min(1).optional().describe('The most rows in a batch'),
  })
  .refine(
    ({ on_error, dead_letter }) => !on_error || (on_error === 'dead_letter') === (dead_letter !== undefined),
    {
      path: ['on_error'],
      message: 'must be left out with a dead letter, which is set by giving dead_letter a path',
    },
  );

export interface PipelinePlan {
  readonly settings: z.output<typeof pipelineKeys>;
  readonly source: Planned<Source>;
  readonly columns: [string, ColumnOptions][];
  readonly processors: readonly Planned<Processor>[];
  readonly sink: Planned<Sink>;
  readonly deadLetter?: Planned<DeadLetterStore>;
}

/** Complains of everything that is wrong. The plan is whole only if there was nothing. */
export function checkPipeline(
  document: PipelineDocument,
  registry: Registry,
  complain: Complain,
): PipelinePlan {
  const checker = new ComponentChecker(registry, complain);
  const { source, sink, processors, columns, dead_letter: deadLetter } = document.content;
  const letters = { type: 'file', ...(isMapping(deadLetter) ? deadLetter : { path: deadLetter }) };
  return {
    settings: checkOptions(pipelineKeys, document.content, [], [], complain),
    source: source !== undefined && checker.check(registry.all('sources'), source, ['source'], 'reader'),
    columns: checkColumns(columns, document, complain),
    processors: (Array.isArray(processors) ? processors : []).map((processor, index) =>
      checker.check(registry.all('processors'), processor, ['processors', index]),
    ),
    sink: sink !== undefined && checker.check(registry.all('sinks'), sink, ['sink'], 'writer'),
    deadLetter:
      deadLetter === undefined
        ? undefined
        : checker.check(registry.all('deadLetters'), letters, ['dead_letter']),
  } as PipelinePlan;
}
