import * as z from 'zod';
import type { Component, Registry } from '@rowmill/core';
import { columnOptions } from '@rowmill/schema';
import { choiceKeys, runKeys, tableKeys } from './check/check-pipeline.js';
import { isMapping } from './mapping.js';

type Schema = z.core.JSONSchema.JSONSchema;

/**
 * Converts the zod schema of a component's options to JSON Schema (draft 7), as the options are written before defaults
 * are filled in. Use it to document a component. Without an argument, it describes a component that has no options.
 */
export function schemaOfOptions(options: z.ZodType = z.strictObject({})): Schema {
  const schema = z.toJSONSchema(options, {
    target: 'draft-7',
    io: 'input',
    unrepresentable: 'any',
    override: ({ jsonSchema }) => void delete jsonSchema.references,
  });
  delete schema.$schema;
  return schema;
}

/**
 * Returns the JSON Schema of options in a pipeline file, where a `${…}` reference may stand for a value that is not
 * free text.
 */
function schemaInFile(options?: z.ZodType): Schema {
  const widen = (schema: Schema): Schema => {
    const { properties, items, additionalProperties: others, anyOf, description, type } = schema;
    const isScalar = type === 'number' || type === 'integer' || type === 'boolean';
    if (isScalar || schema.enum || schema.pattern)
      return { description, anyOf: [schema, { type: 'string', pattern: String.raw`\$\{[\w:]+\}` }] };
    const inner = (part: unknown) => (isMapping(part) ? widen(part) : part) as Schema;
    return {
      ...schema,
      ...(properties && {
        properties: Object.fromEntries(Object.entries(properties).map(([key, part]) => [key, inner(part)])),
      }),
      ...(items && { items: inner(items) }),
      ...(others && { additionalProperties: inner(others) }),
      ...(anyOf && { anyOf: anyOf.map(inner) }),
    };
  };
  return widen(schemaOfOptions(options));
}

/** Returns the schema of a table that is merged over `each_table`, where any key may be missing, or null to remove it. */
function overrideOf(schema: Schema): Schema {
  const { properties, anyOf } = schema;
  const orNull = (part: unknown) => ({ anyOf: [overrideOf(part as Schema), { type: 'null' as const }] });
  return {
    ...schema,
    required: undefined,
    ...(properties && {
      properties: Object.fromEntries(Object.entries(properties).map(([key, part]) => [key, orNull(part)])),
    }),
    ...(anyOf && { anyOf: anyOf.map(overrideOf) }),
  };
}

/**
 * Returns a JSON Schema of the pipeline files that a registry can build, which lets an editor complete and check their
 * keys. It can't express everything that `PipelineBuilder.validate` checks.
 *
 * @example
 * await writeFile('rowmill.schema.json', JSON.stringify(pipelineSchema(new Registry([files, csv]))));
 */
export function pipelineSchema(registry: Registry): Schema {
  const ref = (name: string): Schema => ({ $ref: `#/definitions/${name}` });
  const extended = (base: Schema, properties: Record<string, Schema>, required: string[] = []): Schema => ({
    ...base,
    properties: { ...base.properties, ...properties },
    required: [...new Set([...(base.required ?? []), ...required])],
  });
  const choice = (components: ReadonlyMap<string, Component<unknown>>, format?: string): Schema => ({
    anyOf: [...components].map(([type, { options, usesFiles }]) =>
      extended(
        schemaInFile(options),
        {
          type: { const: type },
          ...(usesFiles && format && { format: ref(format), storage: ref('storage') }),
        },
        ['type'],
      ),
    ),
  });
  const formats = (side: 'reader' | 'writer'): Schema => ({
    anyOf: [...registry.all('formats')].flatMap(([name, format]) => {
      const type: Schema = {
        enum: [
          ...new Set([
            name,
            ...[...format.extensions, ...(format.otherExtensions ?? [])].map((extension) =>
              extension.slice(1),
            ),
          ]),
        ],
      };
      return format[side] ? [type, extended(schemaInFile(format[side].options), { type })] : [];
    }),
  });

  const table = extended(schemaInFile(tableKeys), {
    source: choice(registry.all('sources'), 'reader'),
    sink: choice(registry.all('sinks'), 'writer'),
    processors: { type: 'array', items: choice(registry.all('processors')) },
    columns: {
      type: 'object',
      additionalProperties: { anyOf: [{ type: 'string' }, schemaInFile(columnOptions)] },
    },
  });
  const tableProperties = Object.fromEntries(
    Object.keys(table.properties ?? {}).map((key) => [key, ref(`table/properties/${key}`)]),
  );
  // Under each_table, a table's name gives a source or a sink some of the options that it otherwise requires.
  const needingOnlyType = ({ anyOf = [] }: Schema): Schema => ({
    anyOf: anyOf.map((option) => ({ ...option, required: ['type'] })),
  });
  const partial = extended(table, {
    ...tableProperties,
    source: needingOnlyType(choice(registry.all('sources'), 'reader')),
    sink: needingOnlyType(choice(registry.all('sinks'), 'writer')),
  });
  const deadLetters = [...registry.all('deadLetters')].map(([type, { options }]) =>
    extended(schemaInFile(options), { type: { const: type } }),
  );
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'Rowmill pipeline',
    ...extended(schemaInFile(runKeys), {
      ...tableProperties,
      each_table: { ...table, properties: { ...schemaInFile(choiceKeys).properties, ...partial.properties } },
      tables: { type: 'object' },
      dead_letter: { anyOf: [{ type: 'string' }, ...deadLetters] },
    }),
    oneOf: [
      { required: ['source', 'sink'] },
      { anyOf: [{ required: ['tables'] }, { required: ['each_table'] }] },
    ],
    if: { required: ['each_table'] },
    then: { properties: { tables: { type: 'object', additionalProperties: ref('override') } } },
    else: { properties: { tables: { type: 'object', additionalProperties: ref('table') } } },
    definitions: {
      table,
      override: overrideOf(partial),
      reader: formats('reader'),
      writer: formats('writer'),
      storage: choice(registry.all('storages')),
    },
  };
}
