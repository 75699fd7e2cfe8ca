import type { Sink, SinkMode, Source } from '@rowmill/core';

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
    versions: incremental && { mayHaveKey: (tableName ?? orderBy ?? incremental.key) !== undefined },
  } satisfies Partial<Source>;
}

export function sinkTraits({ mode, commit }: { mode: SinkMode; commit: string }) {
  return {
    mode,
    // A text column gets a file's own spelling, `1.10` rather than `1.1`.
    wants: { sourceText: true, parentsFirst: true, batchCommits: commit === 'batch' },
    resumes: mode !== 'replace' || 'mode replace is one transaction',
  } satisfies Partial<Sink>;
}
