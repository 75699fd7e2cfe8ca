import type { Queries } from './queries.js';

/** The values that a database column can store unchanged. The sink checks each value against it before loading. */
export type Capacity =
  | { kind: 'boolean' | 'date' }
  /** The column would pad a value that is shorter than `bytes`. */
  | { kind: 'binary'; bytes?: number }
  | { kind: 'integer'; least: bigint; most: bigint }
  /** With no precision, the column holds any number. Set `viaFloat` if it stores numbers as doubles. */
  | { kind: 'decimal'; precision?: number; scale?: number; viaFloat?: boolean }
  | { kind: 'float'; bits: 32 | 64 }
  /** Set `takesUtc` if a column for local times can also keep one that is marked as UTC. */
  | { kind: 'time' | 'timestamp' | 'timestamptz'; places: number; takesUtc?: boolean }
  /** Give `keeps` if the column would change some texts. It tells whether one is stored unchanged. */
  | { kind: 'text'; characters?: number; bytes?: number; keeps?: (text: string) => boolean }
  | OtherCapacity
  /** The column has no type, and holds what it is given. */
  | { kind: 'any' };

/**
 * The capacity of a column whose values are sent as text for the server to parse, such as a range or an array. With
 * neither `keeps` nor `verify`, the server is trusted to store each value exactly or refuse it.
 */
export interface OtherCapacity {
  readonly kind: 'other';
  /** Whether the server would store this text as the value that it spells. */
  readonly keeps?: (text: string) => boolean;
  /** Asks the server, inside a transaction, what it makes of each text. */
  readonly verify?: (session: Queries, texts: readonly string[]) => Promise<Change[]>;
  readonly isArray?: boolean;
  /** Lists and structs need no check, since Rowmill writes their JSON itself. */
  readonly takesNested?: boolean;
  /** The column stores text that looks like a number as that number, and any other as it is. */
  readonly hasNumericAffinity?: boolean;
  /** The column is meant for numbers, so a number need not keep its file's spelling. */
  readonly isForNumbers?: boolean;
}

/** A text that the server would store as another value. `part` is all of it, or an element that would become `made`. */
export interface Change {
  readonly text: string;
  readonly part: string;
  readonly made: string;
}

/** One column of a table, as the database's catalog describes it. */
export interface TableColumn {
  readonly name: string;
  /** The database's own name for the column's type. */
  readonly type: string;
  /** The database's id for that type, if the dialect's loader needs one. */
  readonly typeId?: string;
  readonly capacity: Capacity;
  /** Set this if Rowmill must reject a null itself, because the database might replace it with another value. */
  readonly refusesNull: boolean;
  /** The database computes the column's values. */
  readonly isGenerated?: boolean;
  /** The database gives the column a value of its own if a row has none. */
  readonly hasDefault?: boolean;
  /** `select *` leaves the column out. */
  readonly isInvisible?: boolean;
}

/** A column, and what it must come to hold. That includes all that it can hold now. */
export interface Widening {
  readonly column: TableColumn;
  readonly to: Capacity;
}

/** A table, as the database's catalog describes it. */
export interface TableInfo {
  readonly columns: readonly TableColumn[];
  readonly primaryKey: readonly string[];
  /** False if a rollback would leave the rows. */
  readonly hasTransactions: boolean;
  /** The columns of each unique index, by its name, where the server's errors give only that. */
  readonly uniqueKeys?: ReadonlyMap<string, readonly string[]>;
}

/** Something that a schema holds, as `Dialect.listObjects` finds it. */
export interface SchemaObject {
  readonly name: string;
  /** `table` for one that a pattern may match, `partition` for a part of one, and otherwise a noun such as `view`. */
  readonly kind: string;
  /** Whether it can be read as a table. */
  readonly hasRows: boolean;
  /** The listed table whose rows include this one's. */
  readonly parent?: string;
}
