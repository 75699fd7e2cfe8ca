import type { Sink, Source } from '@rowmill/core';
import { BASIC_MODES, isOneTransaction, type TableMode } from './sink/modes/mode-keys.js';

// What the engine must know of a source or a sink to refuse a pipeline, and can be told with no connection.

export function sourceTraits(
  tableName: string | undefined,
  { orderBy, incremental }: { orderBy?: unknown; incremental?: { cursor: string; key?: unknown } },
) {
  return {
    name: tableName ?? 'query',
    resumes:
      tableName !== undefined ||
      orderBy !== undefined ||
      'a query needs order_by, with columns that identify a row',
    increments: incremental ? 'overlapping' : undefined,
    versions: incremental && {
      mayHaveKey: (tableName ?? orderBy ?? incremental.key) !== undefined,
      isKeyGiven: incremental.key !== undefined,
    },
    listsUnread: true,
  } satisfies Partial<Source>;
}

export function sinkTraits({
  mode,
  commit,
  partitionBy,
}: {
  mode: TableMode;
  commit: string;
  partitionBy?: readonly string[];
}) {
  return {
    mode: BASIC_MODES[mode],
    removesAbsent: mode === 'sync' || mode === 'history',
    partitionBy,
    // A text column gets a file's own spelling, `1.10` rather than `1.1`.
    wants: { sourceText: true, parentsFirst: true, batchCommits: commit === 'batch' },
    resumes: !isOneTransaction(mode) || `mode ${mode} is one transaction`,
  } satisfies Partial<Sink>;
}
