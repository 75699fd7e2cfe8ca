import type { Schema } from 'apache-arrow';
import { fieldsOf, piecesOf, slice, textsOf, toText } from '@rowmill/columns';
import { hasTag } from '@rowmill/columns/internal';
import type { Batch, Finding } from '@rowmill/core';
import { type DeclaredColumn, KEPT_PER_CODE } from '@rowmill/core/advanced';
import type { TablePlan } from '../plan/plan.js';
import type { Omissions } from './omissions.js';
import { PROCESSORS, type StageRole } from './stages.js';

/** Knows how the file that is being read spells a table's columns, and ties messages to its headers and cells. */
export class Headers {
  #schema?: Schema;
  #declared = new Map<string, DeclaredColumn>();
  /** The index in the source's batches of each column, by the name that messages use. */
  #indices = new Map<string, number>();
  #names: string[] = [];
  /** How many values have been asked for, by the messages' code. */
  readonly #lookUps = new Map<string, number>();

  constructor(
    private readonly table: TablePlan,
    private readonly omissions: Omissions,
  ) {
    // A source's first pass quotes values before any batch has shown which aliases its files use.
    for (const alias of omissions.isEmpty ? [] : (table.rules?.aliases ?? []))
      omissions.equate(alias, table.rules?.match([alias])[0]?.name ?? alias);
  }

  /** Takes the columns of the source's next batch. */
  see(schema: Schema): void {
    if (schema === this.#schema) return;
    this.#schema = schema;
    const fields = fieldsOf(schema);
    this.#names = fields.map(({ name }) => name);
    const matches = this.table.rules?.match(this.#names) ?? [];
    [this.#declared, this.#indices] = [new Map<string, DeclaredColumn>(), new Map<string, number>()];
    for (const [index, field] of fields.entries()) {
      const declared = matches[index];
      if (!hasTag(field, 'absent')) this.#indices.set(declared?.name ?? field.name, index);
      if (!declared) continue;
      this.#declared.set(field.name, declared);
      this.omissions.equate(field.name, declared.name);
    }
  }

  /** Returns the header of a column that messages call by this name. */
  of(column?: string): string | undefined {
    return this.#names[this.#indices.get(column ?? '') ?? -1];
  }

  /** Gives what the source said of a cell the declared name and words of its column. */
  asDeclared<Said extends Finding>(finding: Said): Said {
    const declared = this.#declared.get(finding.column ?? '');
    if (!declared) return finding;
    return Object.assign(
      {},
      finding,
      { column: declared.name },
      finding.code === 'CONVERSION_FAILED' ? declared.words : undefined,
    );
  }

  /** Adds a row's place to a finding, and the header and value of its column. */
  placed(finding: Finding, read: Batch, row: number, stage: StageRole): Finding {
    const isRenamed = stage.mayBeRenamed && this.table.stages.some(({ role }) => role === PROCESSORS);
    const column = isRenamed ? undefined : finding.column;
    const place = read.origin?.place(row, column);
    const index = this.#indices.get(column ?? '');
    const cell =
      index === undefined
        ? undefined
        : { header: this.#names[index], value: finding.value ?? this.#valueAt(finding, read, row, index) };
    return Object.assign({}, place, finding, cell);
  }

  /** A look-up is slow, so none is made for a message that the result will only count. */
  #valueAt({ code }: Finding, read: Batch, row: number, index: number): string | undefined {
    const before = this.#lookUps.get(code) ?? 0;
    this.#lookUps.set(code, before + 1);
    if (before > KEPT_PER_CODE) return undefined;
    const [[{ columns }], fields] = [piecesOf(slice(read, row, row + 1).table), fieldsOf(read.schema)];
    // Rows that were spilled to disk keep their values only if a dead letter needs them.
    if (columns.length <= index) return undefined;
    const textAt = (at: number) => textsOf(toText(fields[at], columns[at]))[0] ?? undefined;
    const value = textAt(index);
    // An omitted value may have been typed into another column too.
    const quotes = (secret?: string) => secret && value?.includes(secret);
    return fields.some(({ name }, at) => this.omissions.has(name) && quotes(textAt(at))) ? undefined : value;
  }
}
