import type { Data } from 'apache-arrow';

/** Where a row was in its source. */
export interface Place {
  readonly file?: string;
  /** The physical line on which the record starts, from 1. */
  readonly line?: number;
  /** The record's number in its file or query, from 1. A header is not a record. */
  readonly row?: number;
  /** Its place in a workbook, such as `Orders!C4`. A message about it starts with this. */
  readonly cell?: string;
}

/** A row as its source had it: by column, or as its text where it could not be split into columns. */
export type Original = { readonly record: Record<string, unknown> } | { readonly raw: string };

/** What a replay needs beside the columns' types, to read a row as it was first read. It must survive JSON. */
export interface ReadingHints {
  /** The values were text, whose own spelling a text column may want. */
  readonly isText?: boolean;
  /** They were JSON, so in a column of JSON a string keeps its quotes. */
  readonly isJson?: boolean;
  /** `CellRules`, from `@rowmill/columns`. */
  readonly cells?: unknown;
  /** The reader's own, for `splitRow`. */
  readonly layout?: unknown;
  /** Likewise the source's own. */
  readonly source?: unknown;
}

const IS_JSON_TEXT = Symbol.for('rowmill.JsonText');

/** In a record, a value that is kept as the JSON that its source had, so that its numbers stay exact. */
export class JsonText {
  /** Known to every copy of this package, and never a key of users' data. */
  readonly [IS_JSON_TEXT] = true;

  constructor(readonly jsonText: string) {}
}

export function isJsonText(value: unknown): value is JsonText {
  return typeof value === 'object' && value !== null && IS_JSON_TEXT in value;
}

/** The rows of one batch as its source delivered them. It does its work only when asked. */
export interface SourceRows {
  /** @param column As it was read or declared. */
  place(index: number, column?: string): Place;

  /** A column as the source spelled it, before it was given a type. Only a source of text has this, and only if asked to keep it. */
  text?(column: string): Data | undefined;

  /** Likewise these rows. Without it, the engine keeps the rows as they were yielded. */
  originals?(indices: Uint32Array): Original[];

  readonly hints?: ReadingHints;

  /** If it holds much, such as that text: the same as bytes, so that it can wait on disk. */
  pack?(): PackedRows;
}

/** Its functions hold on to neither the bytes nor the rows that they came from. */
export interface PackedRows {
  readonly bytes: Uint8Array;
  readonly place: SourceRows['place'];
  readonly unpack: (bytes: Uint8Array) => SourceRows;
}

/** Ties each row of a batch to the row that was read, however many have been dropped since. */
export class Origin {
  constructor(
    readonly rows: SourceRows,
    private readonly indices?: Uint32Array,
  ) {}

  /** The index in `rows` of a batch's row. */
  sourceIndex(index: number): number {
    return this.indices ? this.indices[index] : index;
  }

  place(index: number, column?: string): Place {
    return this.rows.place(this.sourceIndex(index), column);
  }

  /** The same rows, told of by another. */
  withRows(rows: SourceRows): Origin {
    return new Origin(rows, this.indices);
  }

  /** The origin of a batch that is made of these rows, in this order. */
  take(indices: Uint32Array): Origin {
    const [taken, own] = [indices.slice(), this.indices];
    for (let at = 0; own && at < taken.length; at++) taken[at] = own[taken[at]];
    return new Origin(this.rows, taken);
  }
}
