import { createHash } from 'node:crypto';
import type * as z from 'zod';
import type { Component } from '@rowmill/core';
import { withoutQuery } from '@rowmill/core/advanced';
import type { PlannedTable } from './check/check-pipeline.js';
import type { Planned } from './check/component-checker.js';

/**
 * Returns a hash of everything that decides which rows a table writes. Comments, layout, limits on bad rows and batch
 * sizes don't change it.
 */
export function fingerprintOf({ source, columns, settings, processors, sink }: PlannedTable): string {
  const declared = columns.map(([name, options]) => [
    name,
    { ...options, description: undefined, message: undefined },
  ]);
  const parts = [
    partsOf(source),
    declared,
    settings.extra_columns,
    settings.validators,
    processors.map(partsOf),
    partsOf(sink),
  ];
  return hashOf(parts);
}

export function hashOf(parts: unknown): string {
  const text = JSON.stringify(parts, (_, value: unknown) =>
    typeof value === 'bigint' ? String(value) : value,
  );
  return createHash('sha256').update(text).digest('hex');
}

function partsOf(planned?: Planned<unknown>): unknown {
  if (!planned) return null;
  const { type, component, options, extension, reader, writer, storage } = planned;
  const own = entriesOf(component, options).filter(([key]) => !component.incidental?.includes(key));
  // A run may resume with a URL's new signature. The source itself checks that the file is the same.
  for (const entry of component.usesFiles ? own : [])
    if (entry[0] === 'path') entry[1] = withoutQuery(entry[1] as string);
  return [type, own, extension, ...[reader, writer, storage].map(partsOf)];
}

/**
 * Lists a component's options with their defaults, in its schema's order. An option whose absence has a meaning of its
 * own states its default in the schema's metadata, and that default is listed too. Saved checkpoints hold the hash of
 * this list, so a new option must have neither kind of default, or it would invalidate them.
 */
function entriesOf({ options: schema }: Component<unknown>, options: unknown = {}): [string, unknown][] {
  const shape = (schema as { shape?: Record<string, z.ZodType> } | undefined)?.shape;
  const stated = Object.entries(shape ?? {}).map(([key, option]) => [key, option.meta?.()?.default] as const);
  const all = { ...Object.fromEntries(stated), ...(options as object) };
  return Object.entries(all).filter(
    ([key, value]) => value !== undefined || Object.hasOwn(options ?? {}, key),
  );
}
