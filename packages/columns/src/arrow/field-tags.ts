import type { Field, Schema } from 'apache-arrow';
import type { AddedFrom } from '@rowmill/core/advanced';

/**
 * Field tags are entries of field metadata that say what a column holds, beyond its Arrow type. Their keys
 * and values are stored in files and checkpoints, so they must not change.
 */
export const FIELD_TAGS = {
  /**
   * The column is text only because it has no values. It compares with, merges with and loads into any type.
   */
  untyped: ['rowmill.untyped', 'true'],
  /** The column is part of a key that the user declared, rather than one that a source table had. */
  declaredKey: ['rowmill.declared_key', 'true'],
  /** The user declared the column unique. A replay checks it against the sink's rows. */
  unique: ['rowmill.unique', 'true'],
  /** The column's reader was told which text is null, so `NA` and the like are values. */
  ownNulls: ['rowmill.own_nulls', 'true'],
  /** The column is text, in which the cells that its file stores as dates or times are in ISO 8601. */
  ownDates: ['rowmill.own_dates', 'true'],
  /** The column is all nulls, because this batch's file lacks it and other files of the source have it. */
  absent: ['rowmill.absent', 'true'],
  /**
   * The column is text whose values are numbers of any size and scale, as PostgreSQL's plain `numeric` holds.
   */
  numeric: ['rowmill.numeric', 'true'],
  /**
   * The column has numbers that its file spelled like `4.15555E+11`. Their last digits are lost, so they
   * convert to no integer.
   */
  shortened: ['rowmill.shortened', 'true'],
  /** The column is text that its database pads with spaces, as in PostgreSQL's `char(n)`. */
  padded: ['rowmill.padded', 'true'],
  /** The column is `rowmill_problems`, and only some of the source's files have it. */
  partlyMended: ['rowmill.partly_mended', 'true'],
  uuid: ['ARROW:extension:name', 'arrow.uuid'],
  json: ['ARROW:extension:name', 'arrow.json'],
  /** The column is a time of day in UTC. The key is the one that the Parquet encoder knows. */
  utcTime: ['adjusted_to_utc', ''],
} as const;

/**
 * The name of a field tag, which is an entry of field metadata that says what a column holds beyond its Arrow
 * type.
 */
export type FieldTag = keyof typeof FIELD_TAGS;

/** Returns whether a field has a tag, such as `json` on a text column that holds JSON. */
export function hasTag(field: Field, tag: FieldTag): boolean {
  const [key, value] = FIELD_TAGS[tag];
  return field.metadata.get(key) === value;
}

/** Returns a copy of a field with a tag added to its metadata. */
export function withTag<Tagged extends Field>(field: Tagged, tag: FieldTag): Tagged {
  return field.clone({ metadata: new Map([...field.metadata, FIELD_TAGS[tag]]) }) as Tagged;
}

/** Returns a field without a tag, for a column of which the tag is no longer true. */
export function withoutTag<Tagged extends Field>(field: Tagged, tag: FieldTag): Tagged {
  const metadata = new Map(field.metadata);
  return metadata.delete(FIELD_TAGS[tag][0]) ? (field.clone({ metadata }) as Tagged) : field;
}

const SOURCE_COLUMN = 'rowmill.source_column';

/**
 * Returns a copy of a field that records its present name, so that the batch's origin can still find the
 * column after it is renamed.
 */
export function withSourceColumn<Tagged extends Field>(field: Tagged): Tagged {
  return field.clone({ metadata: new Map([...field.metadata, [SOURCE_COLUMN, field.name]]) }) as Tagged;
}

/** Returns the name by which a batch's origin knows a column, if `withSourceColumn` has recorded one. */
export function sourceColumnOf(field: Field): string | undefined {
  return field.metadata.get(SOURCE_COLUMN);
}

const ADDED_FROM = 'rowmill.added_from';

/** Returns a copy of a field that says what `add_columns` filled it with. With undefined, it no longer says. */
export function withAddedFrom<Tagged extends Field>(field: Tagged, from: AddedFrom | undefined): Tagged {
  const metadata = new Map(field.metadata);
  if (from) metadata.set(ADDED_FROM, from);
  else metadata.delete(ADDED_FROM);
  return field.clone({ metadata }) as Tagged;
}

/** Returns what this pipeline's `add_columns` filled a column with, if it made the column. */
export function addedFrom(field: Field): AddedFrom | undefined {
  return field.metadata.get(ADDED_FROM) as AddedFrom | undefined;
}

/** Returns whether a column says when or where its row was read, and so differs between loads of the same row. */
export function isBookkeeping(field: Field): boolean {
  return ['run_started', 'run_id', 'line', 'row'].includes(addedFrom(field) ?? '');
}

const KEY = 'rowmill.primary_key';

/**
 * Returns a copy of a field that is tagged with its position in this primary key. Any tag of another key is
 * removed.
 */
export function withKeyPart<Tagged extends Field>(field: Tagged, key: readonly string[]): Tagged {
  const metadata = new Map(field.metadata);
  if (key.includes(field.name)) metadata.set(KEY, `${key.indexOf(field.name) + 1}/${key.length}`);
  else metadata.delete(KEY);
  return field.clone({ metadata }) as Tagged;
}

/**
 * Returns the names of the primary key that a schema's fields are tagged with, or an empty list unless all
 * its parts are still there.
 */
export function taggedKey(schema: Schema): string[] {
  const parts = schema.fields.filter((field) => field.metadata.has(KEY));
  const key = parts.map(
    (_, index) => parts.find((field) => field.metadata.get(KEY) === `${index + 1}/${parts.length}`)?.name,
  );
  return key.every((name) => name !== undefined) ? key : [];
}

/**
 * Returns the schema's primary key if the user declared it, and an empty list if it came from a source table
 * or there is none.
 */
export function declaredKey(schema: Schema): string[] {
  return schema.fields.some((field) => hasTag(field, 'declaredKey')) ? taggedKey(schema) : [];
}

/** Returns a field without the tags that are only true of it in its own table, for a column that goes to another. */
export function withoutTableTags<Tagged extends Field>(field: Tagged): Tagged {
  const ofTable = [
    KEY,
    SOURCE_COLUMN,
    ...[FIELD_TAGS.declaredKey, FIELD_TAGS.unique, FIELD_TAGS.absent].map(([key]) => key),
  ];
  return field.clone({
    metadata: new Map([...field.metadata].filter(([key]) => !ofTable.includes(key))),
  }) as Tagged;
}
