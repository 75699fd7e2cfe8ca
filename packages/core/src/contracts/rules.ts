import type { DataType } from 'apache-arrow';
import type { Processor } from './processor.js';
import type { RelatedTable, Relations } from './relations.js';

/** Steps that all see the same rows, so that a bad row gets every reason. It is taken out after the last. */
export interface Stage {
  /** Dead letters record it. What a stage named `validators` rejects is dropped even without a dead letter. */
  readonly name: string;
  readonly steps: readonly Processor[];
  /** As for a processor, of all its steps. */
  readonly isPure?: boolean;
}

export interface DeclaredColumn {
  readonly name: string;
  /** What a reader of text should decode the column to. */
  readonly type: DataType;
}

/** What a good row is. */
export interface Rules {
  /** Of the declared columns. A file with no rows and no header is taken to have them. */
  readonly names: readonly string[];

  /** For each of a source's columns, the declared one that it is. */
  match(names: readonly string[]): (DeclaredColumn | undefined)[];

  /** They come before the processors. The first also sees the rows that the source rejected. */
  readonly stages: readonly Stage[];

  /** Rules with foreign keys have this. It is given all of a run's tables, and throws `CONFIG_INVALID` if their keys don't fit. */
  readonly relate?: (tables: readonly RelatedTable[], cascade: boolean) => Relations;
}
