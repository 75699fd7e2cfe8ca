import { type Limits, quoted, ReaderError } from '@rowmill/core';
import { counted } from '@rowmill/core/advanced';
import { FileMetaData, Repetition, SchemaElement } from './ids.js';
import { malformed } from './malformed.js';
import { thrift, type ThriftStruct } from './thrift.js';

// The footer lists the schema's tree depth first, starting with its root.

function isLeaf(element: ThriftStruct, index: number): boolean {
  return index > 0 && element.has(SchemaElement.type) && !element.integer(SchemaElement.numChildren);
}

/** The elements that hold values, in the order of a row group's chunks. */
export function leavesIn(footer: ThriftStruct): ThriftStruct[] {
  return footer.structs(FileMetaData.schema).filter(isLeaf);
}

/** The highest repetition and definition levels that a leaf's values can have. */
export interface Levels {
  readonly repetition: number;
  readonly definition: number;
}

/** Returns the levels of each leaf, for a schema that has passed `checkSchema`. */
export function levelsIn(footer: ThriftStruct): Levels[] {
  const leaves: Levels[] = [];
  const open: (Levels & { left: number })[] = [];
  for (const [index, element] of footer.structs(FileMetaData.schema).entries()) {
    const parent = open.at(-1);
    const kind = parent && element.integer(SchemaElement.repetitionType);
    const levels = {
      repetition: (parent?.repetition ?? 0) + (kind === Repetition.REPEATED ? 1 : 0),
      definition: (parent?.definition ?? 0) + (kind ? 1 : 0),
    };
    if (parent) parent.left--;
    if (isLeaf(element, index)) leaves.push(levels);
    else open.push({ ...levels, left: element.integer(SchemaElement.numChildren) ?? 0 });
    while (open.at(-1)?.left === 0) open.pop();
  }
  return leaves;
}

export function withLeaves(
  footer: ThriftStruct,
  change: (leaf: ThriftStruct, index: number) => ThriftStruct,
) {
  let leaves = 0;
  const elements = footer
    .structs(FileMetaData.schema)
    .map((element, index) => (isLeaf(element, index) ? change(element, leaves++) : element));
  return footer.with({ [FileMetaData.schema]: thrift.structs(elements) });
}

interface OpenGroup {
  left: number;
  readonly depth: number;
  readonly isAnnotated: boolean;
  readonly names: Set<string>;
}

/** Refuses a schema that is past a limit or that Arrow can't hold, before the decoder recurses into it. */
export function checkSchema(footer: ThriftStruct, limits: Limits): void {
  const elements = footer.structs(FileMetaData.schema);
  const open: OpenGroup[] = [];
  let leaves = 0;
  for (const [index, element] of elements.entries()) {
    const parent = open.at(-1);
    if (!parent && index > 0) throw malformed('its schema has more elements than it says');
    const name = element.string(SchemaElement.name) ?? '';
    if (parent?.names.has(name)) {
      const message = `two columns are named ${quoted(name)}. Have the file written with distinct names.`;
      throw new ReaderError('MALFORMED_FILE', message, { column: name });
    }
    if (parent) {
      parent.names.add(name);
      parent.left--;
    }

    if (isLeaf(element, index)) leaves++;
    else open.push(groupOf(element, parent));
    if (leaves > limits.columns) throw pastLimit(counted(limits.columns, 'column'));
    if ((open.at(-1)?.depth ?? 0) > limits.nesting) throw pastLimit(`${limits.nesting} levels of nesting`);
    while (open.at(-1)?.left === 0) open.pop();
  }
  if (open.length > 0 || elements.length === 0) throw malformed('its schema is incomplete');
}

function groupOf(element: ThriftStruct, parent?: OpenGroup): OpenGroup {
  // A list or map is an annotated group around a repeated one, and the two are one level.
  const isInner =
    parent?.isAnnotated && element.integer(SchemaElement.repetitionType) === Repetition.REPEATED;
  return {
    left: element.integer(SchemaElement.numChildren) ?? 0,
    depth: parent ? parent.depth + (isInner ? 0 : 1) : 0,
    isAnnotated:
      !isInner && (element.has(SchemaElement.convertedType) || element.has(SchemaElement.logicalType)),
    names: new Set(),
  };
}

function pastLimit(limit: string): ReaderError {
  return new ReaderError('LIMIT_EXCEEDED', `the file has more than the limit of ${limit}`);
}
