import { createHash } from 'node:crypto';
import { type Data, type DataType, Field, Schema, Utf8 } from 'apache-arrow';
import { chunksOf, fieldsOf, tableOf, textColumnOf, typeNamed } from '@rowmill/columns';
import { takeData } from '@rowmill/columns/internal';
import { convertColumn } from '@rowmill/columns/text';
import { Batch, type Place } from '@rowmill/core';
import type { SourceRows } from '@rowmill/core/advanced';
import { extensionOf } from '../glob.js';
import { plainPath } from '../plain-path.js';
import type { Excerpt } from './excerpt.js';

/** A value that all of a file's rows have. */
export interface Constant {
  readonly name: string;
  /** The type's name, as users write it. */
  readonly type: string;
  readonly text: string | null;
}

/** One of a source's files. It is plain data. */
export interface InputFile {
  readonly path: string;
  /** Tells apart files that have one path, such as those of URLs that differ in their query. */
  readonly variant?: string;
  /** The extension that stands for the file's format, if its path has none. */
  readonly extension?: string;
  /**
   * For a part of a folder, the values that its path gives, and the order in which the folder's columns were written,
   * if that is known.
   */
  readonly partition?: { readonly values: readonly Constant[]; readonly order: readonly string[] };
  /** What the file was like when the run chose it. It must be the same when it is read. */
  readonly listed?: { readonly version?: string; readonly size: number };
  /** How many of its first rows to pass over, because earlier runs read them. */
  readonly oldRows?: number;
  /** Set this to read an earlier content of a file that has grown since. */
  readonly excerpt?: Excerpt;
}

/** What is at a source's path. */
export interface Found {
  readonly files: InputFile[];
  /** The archives that are newer than `min_age`, and whose members can't be listed yet. */
  readonly unfinished: readonly string[];
}

/** The files that one run reads of a source. */
export interface Choice {
  readonly files: readonly InputFile[];
  /** If the source keeps state, sets its cursor to say that these files are loaded, and what columns they had. */
  readonly remember?: (columns?: Schema) => void;
  /** The columns that an earlier run read, if a file takes the place of its earlier rows. */
  readonly earlierColumns?: Schema;
}

/** Gives the hash that stands for a path in whatever is stored, since a path may hold the value of a variable. */
export function keyOf(path: string, variant = ''): string {
  return createHash('sha256')
    .update(plainPath(path) + variant)
    .digest('hex')
    .slice(0, 32);
}

/** What a replay needs to split the text of a part's row. */
export interface PartHints {
  readonly extension: string;
  readonly values: readonly (readonly [column: string, text: string | null])[];
}

/** Adds the partition columns that the file itself lacks to its rows, and to what their dead letters will show. */
export function withPartition(given: Batch, { path, variant, partition, extension }: InputFile): Batch {
  const batch =
    variant === undefined
      ? given
      : new Batch(given.table, { origin: given.origin?.withPlaces(marking(variant)) });
  if (extension !== undefined && !partition)
    return new Batch(batch.table, {
      origin: batch.origin?.withRows(rowsWith(batch.origin.rows, { extension, values: [] })),
    });
  if (!partition) return batch;
  const own = fieldsOf(batch.schema);
  const constants = partition.values.filter(({ name }) => !own.some((field) => field.name === name));
  const columns = [
    ...own.map((field, index) => ({ field, of: (all: readonly Data[]) => all[index] })),
    ...constants.map(({ name, type, text }) => {
      const field = new Field(name, typeNamed(type) as DataType, true);
      const { data } = convertColumn(
        field.clone<DataType>({ type: new Utf8() }),
        textColumnOf([text]),
        field.type,
        { nullValues: [], isPlain: true },
      );
      return { field, of: (_: unknown, length: number) => takeData(data, new Uint32Array(length)) };
    }),
  ];
  const ranks = new Map(partition.order.map((name, rank) => [name, rank]));
  if (columns.every(({ field }) => ranks.has(field.name)))
    columns.sort((a, b) => Number(ranks.get(a.field.name)) - Number(ranks.get(b.field.name)));

  const chunks = chunksOf(batch.table).map(({ length, columns: all }) => ({
    length,
    columns: columns.map(({ of }) => of(all, length)),
  }));
  const hints = {
    extension: extensionOf(path),
    values: constants.map(({ name, text }) => [name, text] as const),
  };
  return new Batch(tableOf(new Schema(columns.map(({ field }) => field)), chunks), {
    origin: batch.origin?.withRows(rowsWith(batch.origin.rows, hints)),
  });
}

/**
 * Ends the file's name in a row's place with the start of its variant. A sink that replaces rows by their file, and the
 * dead letter, would otherwise take two URLs that differ in their query for one.
 */
function marking(variant: string): (place: Place) => Place {
  return (place) => ({ ...place, file: place.file && `${place.file}#${variant.slice(0, 12)}` });
}

function rowsWith(rows: SourceRows, source: PartHints): SourceRows {
  if (!rows.originals) return rows;
  const [originals, pack] = [rows.originals.bind(rows), rows.pack?.bind(rows)];
  return {
    place: rows.place.bind(rows),
    text: rows.text?.bind(rows),
    hints: { ...rows.hints, source },
    originals: (indices) =>
      originals(indices).map((each) =>
        'record' in each ? { record: { ...each.record, ...Object.fromEntries(source.values) } } : each,
      ),
    pack: pack && (() => repacked(pack(), source)),
  };
}

// This is a function of its own, so that its closure doesn't hold on to the rows.
function repacked({ bytes, place, unpack }: ReturnType<Required<SourceRows>['pack']>, source: PartHints) {
  return { bytes, place, unpack: (text: Uint8Array) => rowsWith(unpack(text), source) };
}
