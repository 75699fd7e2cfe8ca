import type { Data } from 'apache-arrow';

/** A place says where a row was in its source, so that messages and dead letters can point at it. */
export interface Place {
  readonly file?: string;
  /** The physical line on which the record starts, from 1. */
  readonly line?: number;
  /** The record's number in its file or query, from 1. A header is not a record. */
  readonly row?: number;
  /** The cell or row in a workbook, such as `Orders!C4`. A message about the row starts with this. */
  readonly cell?: string;
}

/**
 * An original is a row as its source had it, which a dead letter keeps. It has the values by column, or the
 * row's raw text if that could not be split into columns.
 */
export type Original = { readonly record: Record<string, unknown> } | { readonly raw: string };

/**
 * Reading hints hold what a replay needs, beside the columns' types, to read a row as it was first read. They
 * must survive a round trip through JSON.
 */
export interface ReadingHints {
  /** Whether the values were text, so that a text column can be given their original spelling. */
  readonly isText?: boolean;
  /** Whether the values were JSON, so that a string keeps its quotes in a column of JSON. */
  readonly isJson?: boolean;
  /** Whether the source has no `originals`, so that the values are those it yielded. The engine adds this. */
  readonly isTyped?: boolean;
  /** Whether the reader left out columns that the rules drop. A row's original still has their values. */
  readonly leavesOut?: boolean;
  /** The `CellRules` with which the cells were read. That type is in `@rowmill/columns/text`. */
  readonly cells?: unknown;
  /** Whatever the reader's `splitRow` needs. */
  readonly layout?: unknown;
  /** Whatever the source's `splitRow` needs. */
  readonly source?: unknown;
  /** The declared name of each column that has one, by its header. The engine adds this to a dead letter's reading. */
  readonly declared?: readonly (readonly [header: string, name: string, isPercent?: boolean])[];
  /** In a batch of rows to fix, the indices of each row's bad columns, for a format that can mark them. */
  readonly badCells?: readonly (readonly number[])[];
}

const IS_JSON_TEXT = Symbol.for('rowmill.JsonText');

/**
 * A `JsonText` wraps a value of an `Original` record that is kept as the JSON which its source had, so that
 * its numbers stay exact.
 */
export class JsonText {
  /** This symbol identifies the class in every copy of this package, and can't be a key of users' data. */
  readonly [IS_JSON_TEXT] = true;

  constructor(readonly jsonText: string) {}
}

/** Returns whether a value is a `JsonText`, even one from another copy of this package. */
export function isJsonText(value: unknown): value is JsonText {
  return typeof value === 'object' && value !== null && IS_JSON_TEXT in value;
}

/**
 * Source rows describe the rows of one batch as its source delivered them. A source wraps them in an
 * `Origin`, so that messages and dead letters can name a row's place and original text. They should do their
 * work only when asked.
 */
export interface SourceRows {
  /**
   * Returns where a row was in the source.
   *
   * @param column The column's name as it was read or declared.
   */
  place(index: number, column?: string): Place;

  /**
   * Returns a column as the source spelled it, before it was given a type. Only a source of text has this
   * method, and only if `ReadContext.keepsText` was set.
   */
  text?(column: string): Data | undefined;

  /**
   * Returns these rows as the source had them. Without this method, the engine keeps the rows as they were
   * yielded.
   */
  originals?(indices: Uint32Array): Original[];

  readonly hints?: ReadingHints;

  /**
   * Converts the rows to bytes that can be spilled to disk. Implement it if they hold much memory, such as
   * the source's text.
   */
  pack?(): PackedRows;
}

/**
 * Packed rows are what `SourceRows.pack` returns for spilling to disk. Their functions must hold on to
 * neither the bytes nor the rows that they came from, or no memory would be freed.
 */
export interface PackedRows {
  readonly bytes: Uint8Array;
  readonly place: SourceRows['place'];
  readonly unpack: (bytes: Uint8Array) => SourceRows;
}

/**
 * An origin ties each row of a batch to the row that was read, however many rows have been dropped since. A
 * source gives its batches one so that messages can name a file and a line.
 *
 * @example
 * const origin = new Origin({ place: (index) => ({ file: 'orders.txt', line: index + 1 }) });
 * const batch = new Batch(table, { origin });
 */
export class Origin {
  constructor(
    readonly rows: SourceRows,
    private readonly indices?: Uint32Array,
  ) {}

  /** Returns the index that a row of the batch has in `rows`. */
  sourceIndex(index: number): number {
    return this.indices ? this.indices[index] : index;
  }

  place(index: number, column?: string): Place {
    return this.rows.place(this.sourceIndex(index), column);
  }

  /**
   * Returns an origin with the same row indices over other `SourceRows`. A source uses it to add to what its
   * reader says of the rows, such as hints of its own.
   */
  withRows(rows: SourceRows): Origin {
    return new Origin(rows, this.indices);
  }

  /** Returns this origin with each place rewritten, for a source that knows more of where a row was than its reader. */
  withPlaces(rewrite: (place: Place) => Place): Origin {
    return this.withRows(rewritten(this.rows, rewrite));
  }

  /** Returns the origin for a batch that is made of the rows at these indices, in this order. */
  take(indices: Uint32Array): Origin {
    const [taken, own] = [indices.slice(), this.indices];
    for (let at = 0; own && at < taken.length; at++) taken[at] = own[taken[at]];
    return new Origin(this.rows, taken);
  }
}

function rewritten(rows: SourceRows, rewrite: (place: Place) => Place): SourceRows {
  const pack = rows.pack?.bind(rows);
  return {
    place: (index, column) => rewrite(rows.place(index, column)),
    text: rows.text?.bind(rows),
    originals: rows.originals?.bind(rows),
    hints: rows.hints,
    pack: pack && (() => repacked(pack(), rewrite)),
  };
}

// This is a function of its own, so that its closures don't hold on to the rows.
function repacked({ bytes, place, unpack }: PackedRows, rewrite: (place: Place) => Place): PackedRows {
  return {
    bytes,
    place: (index, column) => rewrite(place(index, column)),
    unpack: (text) => rewritten(unpack(text), rewrite),
  };
}
