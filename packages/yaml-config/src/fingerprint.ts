import { createHash } from 'node:crypto';
import type { TablePlan } from './check/check-pipeline.js';
import type { Planned } from './check/component-checker.js';

/** A hash of all that decides a table's rows. Comments, layout, budgets and batch sizes aren't part of it. */
export function fingerprintOf({ source, columns, settings, processors, sink }: TablePlan): string {
  const declared = columns.map(([name, options]) => [name, { ...options, description: undefined }]);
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
  const own = Object.entries(options ?? {}).filter(([key]) => !component.incidental?.includes(key));
  return [type, own, extension, ...[reader, writer, storage].map(partsOf)];
}
