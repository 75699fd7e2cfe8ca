/** One of the tables that a source holds, such as a sheet of a workbook. */
export interface ListedTable {
  readonly name: string;
  /** The options that make the source read this table, spelled as in a pipeline file. They are merged over its own. */
  readonly options?: Readonly<Record<string, unknown>>;
  /**
   * Set this if no pattern should match the table, as for a view. A text says why, as the end of a sentence that starts
   * with the table's name, and is reported as `NOT_COPIED`.
   */
  readonly onlyByName?: true | string;
}

/** A table listing is what `Source.tables` finds. */
export interface TableListing {
  readonly tables: readonly ListedTable[];
  /** What else is there that a copy of the tables leaves behind, such as routines. A reason reads as `onlyByName` does. */
  readonly others?: readonly { readonly name: string; readonly reason: string }[];
}
