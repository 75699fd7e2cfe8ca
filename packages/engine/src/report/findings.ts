import { chunksOf, fieldsOf, nameOfType } from '@rowmill/columns';
import { looseName, PROBLEMS_COLUMN } from '@rowmill/columns/internal';
import {
  type Batch,
  type DeadLetter,
  type DeadLetterStore,
  type Finding,
  ValidationMessage,
} from '@rowmill/core';
import { isJsonText } from '@rowmill/core/advanced';
import type { Observer } from '../options.js';
import { ColumnProfile } from './column-profile.js';

/** The limits that bound a report's size, whatever the data. */
export const MOST = { kinds: 50, samples: 5, cells: 12, characters: 80, columns: 300, tables: 100 };

/** A row that the report shows as an example of a problem. */
export interface Sample extends Pick<DeadLetter, 'file' | 'line' | 'row'> {
  readonly problem: string;
  readonly hint?: string;
  /** The offending columns and then the first others, or the text of a row that could not be split. */
  readonly cells: readonly {
    readonly column: string;
    readonly text: string | null;
    readonly isOffending: boolean;
  }[];
}

export function kindOf(table: string | undefined, { severity, code, column, relation }: Finding): string {
  return JSON.stringify([table, severity, code, column, relation]);
}

export function shortened(text: string, most = MOST.characters): string {
  return text.length > most ? `${[...text.slice(0, most)].slice(0, -1).join('')}…` : text;
}

/**
 * Collects what a report shows beyond the result: a few rows for each kind of problem, and each source column's
 * profile.
 */
export class Findings implements Observer {
  readonly samples = new Map<string, Sample[]>();
  readonly profiles = new Map<string, { columns: Map<string, ColumnProfile>; width: number }>();
  #profiled = 0;

  constructor(
    private readonly redact: (text: string) => string,
    private readonly deadLetter?: DeadLetterStore,
  ) {}

  get omitsAny(): boolean {
    return (this.deadLetter?.omit?.length ?? 0) > 0;
  }

  read(table: string, { schema, table: rows }: Batch, isOmitted: (column: string) => boolean): void {
    const profile = this.profiles.get(table) ?? {
      columns: new Map<string, ColumnProfile>(),
      width: schema.fields.length,
    };
    this.profiles.set(table, profile);
    const chunks = chunksOf(rows);
    for (const [index, field] of fieldsOf(schema).entries()) {
      // Columns are known by position and type rather than by name, since the files of a glob may spell a name
      // differently.
      const key = `${index} ${nameOfType(field.type)}`;
      if (!profile.columns.has(key) && !isOmitted(field.name) && this.#profiled++ < MOST.columns)
        profile.columns.set(key, new ColumnProfile(field));
      for (const { columns } of chunks) profile.columns.get(key)?.add(columns[index]);
    }
  }

  remarked(table: string, findings: readonly Finding[], deadLetterOf: () => DeadLetter): void {
    let deadLetter: DeadLetter | undefined;
    for (const [at, finding] of findings.entries()) {
      const kind = kindOf(table, { ...finding, column: finding.column && this.redact(finding.column) });
      const samples = this.samples.get(kind) ?? [];
      if (samples.length === MOST.samples || (samples.length === 0 && this.samples.size === MOST.kinds))
        continue;
      deadLetter ??= deadLetterOf();
      const { file, line, row, messages } = deadLetter;
      const { problem, hint } = new ValidationMessage(messages[at]);
      this.samples.set(kind, [
        ...samples,
        {
          file: file && this.redact(file),
          line,
          row,
          problem: shortened(this.redact(problem), 400),
          hint: hint && shortened(this.redact(hint), 400),
          cells: cellsOf(deadLetter, finding),
        },
      ]);
    }
  }
}

function cellsOf(deadLetter: DeadLetter, { column = '' }: Finding): Sample['cells'] {
  if ('raw' in deadLetter)
    return deadLetter.raw
      ? [{ column: 'the whole row', text: shortened(deadLetter.raw, 400), isOffending: true }]
      : [];
  const offending = new Set([column, ...column.split(', ')].map(looseName));
  for (const [header, name] of deadLetter.reading.hints?.declared ?? [])
    if (offending.has(looseName(name))) offending.add(looseName(header));
  const cells = Object.entries(deadLetter.record)
    .filter(([name]) => name !== PROBLEMS_COLUMN)
    .map(([name, value]) => ({
      name,
      value,
      isOffending: offending.has(looseName(name)),
    }));
  cells.sort((a, b) => Number(b.isOffending) - Number(a.isOffending));
  return cells.slice(0, MOST.cells).map(({ name, value, isOffending }) => ({
    column: shortened(name),
    text: value === null || value === undefined ? null : shortened(textOf(value)),
    isOffending,
  }));
}

function textOf(value: unknown): string {
  if (isJsonText(value)) return value.jsonText;
  if (value instanceof Uint8Array) return Buffer.from(value.subarray(0, MOST.characters)).toString('base64');
  if (typeof value === 'string') return value;
  if (typeof value === 'number' || typeof value === 'bigint') return String(value);
  return JSON.stringify(value, (_, part: unknown) =>
    typeof part === 'bigint' ? String(part) : part instanceof Map ? [...part] : part,
  );
}
