import { type Data, DataType, type Field, Schema, Utf8, vectorFromArray } from 'apache-arrow';
import { fieldsOf, nameOfType, piecesOf, tableOf, textsOf, toText } from '@rowmill/columns';
import {
  isText,
  isTypeName,
  joinChunks,
  ownSpelling,
  packSchema,
  takeData,
  unpackSchema,
} from '@rowmill/columns/internal';
import { convertColumn } from '@rowmill/columns/text';
import { Batch, quoted, type Rejection } from '@rowmill/core';
import { FileSystemError } from '../errors.js';
import type { Layout, Manifest } from './manifest.js';
import { MANIFEST } from './tags.js';

/** What a folder's new parts do to those that it has. */
export type Mode = 'append' | 'replace' | 'replace_partitions';

const ADD_COLUMNS = 'set add_columns: true, ';

type Column = Field<DataType>;

/** Gives the layout that a run's parts must share with the parts that stay, if any do. */
export function layoutToKeep(manifest: Manifest | undefined, mode: Mode): Layout | undefined {
  return mode !== 'replace' && manifest?.parts.some(({ rows }) => rows) ? manifest.layout : undefined;
}

export function layoutOf(schema: Schema, extension: string, partitionBy: readonly string[]): Layout {
  const packed = packSchema(joinChunks(tableOf(schema, [])).schema);
  return { extension, partition_by: [...partitionBy], schema: Buffer.from(packed).toString('base64') };
}

export function columnsOf({ schema }: Layout, folder: string): Column[] {
  try {
    return fieldsOf(unpackSchema(Buffer.from(schema, 'base64')));
  } catch (cause) {
    throw new FileSystemError('MALFORMED_FILE', "the manifest's schema is damaged", {
      file: folder + MANIFEST,
      cause,
    });
  }
}

/** Names a column's type as a file stores it. Text is stored alike, whichever of Arrow's layouts it has. */
export function storedType({ type }: Column): string {
  const values = DataType.isDictionary(type) ? (type.dictionary as DataType) : type;
  return isText(values) ? 'string' : nameOfType(values);
}

function mismatch(what: string, file: string, column?: string, remedy = ''): FileSystemError {
  return new FileSystemError(
    'SCHEMA_MISMATCH',
    `${what}. Make the rows match, ${remedy}write to another folder, or use mode replace.`,
    { file, column },
  );
}

/**
 * Refuses parts whose layout differs from the folder's. Other programs take a folder's columns from one of its parts,
 * and would drop or round what the rest have beyond that.
 * @param addsColumns Whether the parts may have more columns after the folder's.
 */
export function refuseOtherLayout(
  kept: Layout | undefined,
  own: Layout,
  folder: string,
  addsColumns = false,
): void {
  if (!kept) return;
  if (kept.extension !== own.extension)
    throw mismatch(`the folder's parts are ${kept.extension} files`, folder);
  if (JSON.stringify(kept.partition_by) !== JSON.stringify(own.partition_by))
    throw mismatch(
      `the folder is partitioned by ${kept.partition_by.map(quoted).join(', ') || 'nothing'}`,
      folder,
    );
  const compared = addsColumns ? columnsOf(kept, folder).length : undefined;
  const typesOf = (layout: Layout) =>
    JSON.stringify(
      columnsOf(layout, folder)
        .slice(0, compared)
        .map((field) => [field.name, storedType(field)]),
    );
  if (typesOf(kept) !== typesOf(own)) throw mismatch("another run has changed the folder's columns", folder);
}

/**
 * Gives rows the columns that a folder already has, in its order. A value that its type can't hold exactly is a bad row.
 * @param isBound Whether a column must have the folder's type.
 * @param mayLack Whether a column that the rows lack gets nulls.
 */
export function fitToFolder(
  schema: Schema,
  wanted: readonly Column[],
  isBound: (name: string) => boolean,
  folder: string,
  mayLack: (name: string) => boolean,
) {
  const given = new Map(fieldsOf(schema).map((field, index) => [field.name, { field, index }]));
  const names = new Set(wanted.map(({ name }) => name));
  const extra = [...given.keys()].find((name) => !names.has(name));
  if (extra !== undefined)
    throw mismatch(`the folder has no column ${quoted(extra)}`, folder, extra, ADD_COLUMNS);

  const columns = wanted.map((theirs): { field?: Column; index?: number; fitted: Column } => {
    const { name } = theirs;
    const own = given.get(name);
    if (!own && mayLack(name)) return { fitted: theirs.clone({ nullable: true }) };
    if (!own) throw mismatch(`the rows lack the folder's column ${quoted(name)}`, folder, name, ADD_COLUMNS);
    const [type, ownType] = [storedType(theirs), storedType(own.field)];
    if (type === ownType || !isBound(name)) return { ...own, fitted: own.field };
    if (!isTypeName(type) || type === 'binary' || own.field.type.children)
      throw mismatch(`${quoted(name)} is ${type} in the folder, not ${ownType}`, folder, name);
    return {
      ...own,
      fitted: theirs.clone({ type: type === 'string' ? new Utf8() : theirs.type, nullable: true }),
    };
  });
  const fittedSchema = new Schema(columns.map(({ fitted }) => fitted));

  /** @param refuse Called for each bad row. */
  const fit = (batch: Batch, refuse: (row: number, problem: Rejection) => void) => {
    const chunks = Array.from(piecesOf(batch.table), ({ first, length, columns: all }) => ({
      length,
      columns: columns.map(({ field, index = 0, fitted }) => {
        if (!field) return takeData(vectorFromArray([null], fitted.type).data[0], new Uint32Array(length));
        const data = all[index];
        if (fitted === field) return data;
        if (isText(fitted.type)) {
          const spelled = ownSpelling({ field, data }, batch.origin, first);
          return toText(spelled.field, spelled.data);
        }
        return converted(field, data, fitted, (row, text) => {
          const message = `${quoted(text)} doesn't fit the type that the folder has, ${nameOfType(fitted.type)}`;
          refuse(first + row, { code: 'SINK_REJECTED', column: field.name, message });
        });
      }),
    }));
    return new Batch(tableOf(fittedSchema, chunks), batch);
  };
  return { schema: fittedSchema, fit };
}

function converted(field: Column, data: Data, to: Column, refuse: (row: number, text: string) => void): Data {
  const { data: result, failures } = convertColumn(field, data, to.type, { nullValues: [] });
  const isFromText = storedType(field) === 'string';
  if (failures.length === 0 && !isFromText) return result;
  const [before, after] = [textsOf(toText(field, data)), textsOf(toText(to, result))];
  // Text such as 007 converts to a number, but would not be read back as it was.
  for (const [row, text] of before.entries())
    if (text !== null && (isFromText ? after[row] !== text : after[row] === null)) refuse(row, text);
  return result;
}
