import type { DataType, Field } from 'apache-arrow';

/** A table's name as its database's catalog spells it, with its schema even if that is the default. */
export interface QualifiedName {
  readonly schema: string;
  readonly name: string;
}

/** Where a table is, or where it would be created. */
export interface Location extends QualifiedName {
  readonly exists: boolean;
  readonly comment?: string;
}

/** A column's default. `sql` is how the source's own database spells the current time. */
export type ColumnDefault =
  | { readonly kind: 'literal'; readonly text: string }
  | { readonly kind: 'bytes'; readonly hex: string }
  | {
      readonly kind: 'now';
      readonly part: 'timestamp' | 'date' | 'time';
      readonly isUtc: boolean;
      readonly sql: string;
    };

/** How a column counts up by itself. */
export interface Identity {
  /** The value that it would give next, if the database remembers one. */
  readonly next?: bigint;
  readonly step?: bigint;
  /** The database refuses a value that an insert gives. */
  readonly isAlways?: boolean;
}

/** The least and the greatest value of an integer type. */
export interface IntegerRange {
  readonly least: bigint;
  readonly most: bigint;
}

/** What a source's catalog says of a column. */
export interface SourceColumn {
  readonly name: string;
  readonly isRequired: boolean;
  readonly default?: ColumnDefault;
  readonly identity?: Identity;
  /** The column's type, if any database of this dialect can create it. */
  readonly type?: string;
  /** The declared limits, where the column's capacity doesn't show them. */
  readonly range?: IntegerRange;
  readonly characters?: number;
  readonly enum?: { readonly name: string; readonly labels: readonly string[]; readonly isArray?: boolean };
  /** `isExact` says that only the same characters are equal. */
  readonly collation?: { readonly name: string; readonly isExact: boolean };
  /** A clause that only this dialect knows, such as `on update current_timestamp`. */
  readonly clause?: string;
}

/** An index on plain columns. A part's `prefix` is how many of its characters are indexed, if not all. */
export interface Index {
  readonly name?: string;
  readonly parts: readonly {
    readonly column: string;
    readonly isDescending?: boolean;
    readonly prefix?: number;
  }[];
  readonly isUnique: boolean;
  /** It was declared as a unique constraint, where that differs from a unique index. */
  readonly isConstraint?: boolean;
}

/** A check constraint. `sql` is its condition, which uses the listed columns. */
export interface Check {
  readonly name?: string;
  readonly sql: string;
  readonly columns: readonly string[];
}

/** What a foreign key does when its parent is deleted or changed. */
export type KeyAction = 'no action' | 'restrict' | 'cascade' | 'set null' | 'set default';

/** A foreign key of `table`. With no `references`, it refers to its parent's primary key. */
export interface ForeignKey {
  readonly name?: string;
  readonly table: QualifiedName;
  readonly columns: readonly string[];
  readonly parent: QualifiedName;
  readonly references: readonly string[];
  readonly onDelete: KeyAction;
  readonly onUpdate: KeyAction;
  /** Set if the check can wait for the commit. With `deferred`, it does so by default. */
  readonly timing?: 'immediate' | 'deferred';
  readonly isMatchFull?: boolean;
  /** Deleting each parent would scan a large table, since no index serves the key. */
  readonly isSlowToCheck?: boolean;
}

/** Something of a table's that is not copied: `what` names it, and `why` finishes the sentence "…, because". */
export interface Omission {
  readonly what: string;
  readonly why: string;
  readonly column?: string;
}

/** All that belongs to a source's table but its foreign keys. What no other member can hold is in `omitted`. */
export interface TableStructure {
  readonly columns: readonly SourceColumn[];
  readonly indexes: readonly Index[];
  readonly checks: readonly Check[];
  readonly omitted: readonly Omission[];
  /** Options of the table that mean nothing to other dialects, and so are omissions only within this one. */
  readonly options?: readonly string[];
}

/** A column to create. A literal default is spelled as Rowmill writes a value of the field's type. */
export interface NewColumn extends Omit<SourceColumn, 'type' | 'enum' | 'collation' | 'clause'> {
  readonly field: Field<DataType>;
  /** The source's column, if it is of this dialect and its values still have their type. */
  readonly own?: SourceColumn;
  /** The length of its longest value, if that was measured. */
  readonly longest?: number;
}

/** A table to create, with names that are free in its schema. */
export interface NewTable extends QualifiedName {
  readonly columns: readonly NewColumn[];
  readonly primaryKey: readonly string[];
  /** No row can repeat the primary key, and no row is looked up by it, so it may be added after the rows. */
  readonly mayDelayKey: boolean;
  readonly indexes: readonly (Index & { readonly name: string })[];
  readonly checks: readonly Check[];
  /** The foreign keys to declare with the table. */
  readonly foreignKeys: readonly ForeignKey[];
  /** The columns of each foreign key that is added later. */
  readonly laterKeys: readonly (readonly string[])[];
  readonly comment?: string;
}

/** The kinds of thing that belong to a table and have a name. */
export type NamedKind = 'index' | 'unique' | 'foreignKey' | 'check';

/**
 * How a dialect reads the structure of tables, and gives it to new ones. `Session` is a `DialectSession`. A source's
 * `locate`, `foreignKeys` and `read` are called inside the transaction of `beginReading`.
 */
export interface StructureDialect<Session> {
  /** Types and checks are copied as they are between databases that have the same name here. */
  readonly name: string;
  /** Where the name of each kind of thing must be unique. */
  readonly namespaces: Readonly<Record<NamedKind, readonly ('schema' | 'table')[]>>;
  /** Set this if a foreign key's columns must have their parent's types, and keys have a limited length. */
  readonly hasStrictKeys?: boolean;
  /** What follows a query so that nobody changes the rows that it has read. */
  readonly shareLock?: string;

  locate(session: Session, tables: readonly { name: string; schema?: string }[]): Promise<Location[]>;
  /** The foreign keys of all the tables in a schema. */
  foreignKeys(session: Session, schema: string): Promise<ForeignKey[]>;
  read(session: Session, table: QualifiedName): Promise<TableStructure>;
  /** The names that are taken in a schema's namespace. */
  namesIn(session: Session, schema: string): Promise<string[]>;

  /** Creates and commits a schema that is missing, and resolves to whether it did. */
  ensureSchema?(session: Session, schema: string): Promise<boolean>;
  dropSchemaIfEmpty?(session: Session, schema: string): Promise<void>;
  /** Creates a table. It may give a function that adds the indexes, for when the rows are in. */
  create(
    session: Session,
    table: NewTable,
    omit: (omission: Omission) => void,
  ): Promise<(() => Promise<void>) | void>;
  /** How foreign keys are added to a table that exists. Without it, they are declared by `create`. */
  readonly alter?: {
    /** Resolves to false if the database can't have this key. With `suspendChecks`, it doesn't look at the rows. */
    addForeignKey(session: Session, key: ForeignKey, omit: (omission: Omission) => void): Promise<boolean>;
    clearComment(session: Session, table: QualifiedName): Promise<void>;
  };

  /** Stops or resumes the checks of all foreign keys, for the rows that follow. Rowmill then looks for orphans itself. */
  suspendChecks?(session: Session, isSuspended: boolean): Promise<void>;
  /** Turns foreign keys off until the session ends, so that even a parent table may be missing. No transaction is open. */
  disableKeys?(session: Session): Promise<void>;
  /**
   * Puts off the checks of those keys that it can, in place of `suspendChecks`. It gives a function that checks one of
   * them, and must be called for each before the commit.
   * @param mayDrop Whether a key that can't be deferred may be dropped meanwhile, which keeps readers out of its tables.
   */
  deferKeys?(
    session: Session,
    keys: readonly ForeignKey[],
    mayDrop: (key: ForeignKey) => boolean,
  ): Promise<(key: ForeignKey) => Promise<void>>;
}
