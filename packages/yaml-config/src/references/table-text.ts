/** A text of `each_table` as one table has it. It stands in the description until `References` makes it a template. */
export class TableText {
  /** Keeps `isMapping` from taking it for a mapping. */
  readonly [Symbol.toStringTag] = 'TableText';

  /**
   * @param table What `${table}` stands for.
   * @param listed The text that the source's listing gave in place of the written one. It is never expanded, but may
   * hold the values of the written text's variables.
   */
  constructor(
    readonly written: string,
    readonly table: string,
    readonly listed?: string,
  ) {}
}
