import { type DataType, Field, Utf8 } from 'apache-arrow';
import type { ReadContext } from '@rowmill/core';
import type { DeclaredColumn } from '@rowmill/core/advanced';
import { isNumeric, typeNamed } from '../arrow/type-names.js';
import { withTag } from '../arrow/field-tags.js';
import { PROBLEMS_COLUMN } from '../mended/row-note.js';
import { withAmounts } from '../text/amounts.js';
import { asSpelled } from './as-spelled.js';
import {
  type ChosenSpelling,
  chooseSpelling,
  type GivenSpelling,
  type NamedEvidence,
  type Proof,
  proofIn,
} from './choose-spelling.js';
import { addEvidence, type ColumnEvidence, noEvidence } from './evidence.js';
import { type Inference, inferField } from './infer-field.js';
import { amountsFor, withAmountsAsNumbers } from './typed-numbers.js';

/**
 * Table evidence holds what a first pass over one file showed of its columns. It is the `evidence` of a
 * reader's `Profile`, from which `settleColumns` infers the types.
 */
export interface TableEvidence extends GivenSpelling {
  readonly file: string;
  readonly columns: readonly NamedEvidence[];
  /** With false, every column that is not declared is text. */
  readonly infer?: boolean;
  readonly emptyIsNull?: boolean;
  readonly hasNullValues?: boolean;
  readonly isJson?: boolean;
  /**
   * The size of a file whose records needn't have every key. Its reader must accept a plan that leaves some of its
   * columns out.
   */
  readonly records?: { readonly rows: number; readonly values: number };
}

/** The part of a merged column that comes from one file. */
export interface ColumnPart extends NamedEvidence {
  /** The index of the part's file. `index` is the column's index within that file. */
  readonly table: number;
  readonly index: number;
  readonly spelling: ChosenSpelling;
}

/** The columns of one name in all of a source's files, and the type that they get together. */
export interface MergedColumn extends Inference {
  readonly isDeclared: boolean;
  readonly parts: readonly ColumnPart[];
  /** The evidence of all the parts, each read in its own spelling. */
  readonly evidence: ColumnEvidence;
}

const AS_NOTED = 'as in the file that these rows came from';

type Gathered = { declaration?: DeclaredColumn; parts: Omit<ColumnPart, 'spelling'>[] };

/**
 * Matches the files' columns by name, chooses each column's spelling, and infers its type from every value.
 */
export function mergeColumns(
  tables: readonly TableEvidence[],
  declared: ReadContext['declared'],
): MergedColumn[] {
  const byName = new Map<string, Gathered>();
  for (const [table, { columns }] of tables.entries()) {
    const matches = declared?.match(columns.map(({ name }) => name)) ?? [];
    for (const [index, column] of columns.entries()) {
      const name = matches[index]?.name ?? column.name;
      if (!byName.has(name)) byName.set(name, { declaration: matches[index], parts: [] });
      const type = matches[index]?.type;
      const evidence = type && isNumeric(type) ? withAmountsAsNumbers(column.evidence) : column.evidence;
      byName.get(name)?.parts.push({ ...column, evidence, table, index });
    }
  }

  const [{ infer = true, isJson }] = tables;
  const rules = {
    isJson,
    emptyIsNull: tables.every((table) => table.emptyIsNull),
    files: tables.map((table) => table.file),
  };
  const inFiles = tables.map(({ columns }) => proofIn(columns.map(textOf)));
  return Array.from(byName, ([name, gathered]) => {
    const { declaration } = gathered;
    const isNumber = declaration !== undefined && isNumeric(declaration.type);
    // Files with different separators likely come from different countries, so a spelling is only carried
    // over between files with the same separator.
    const delimiterOf = ({ table }: { table: number }) => tables[table].delimiter;
    const inColumn = new Map(
      [...new Set(gathered.parts.map(delimiterOf))].map((delimiter) => [
        delimiter,
        proofIn(gathered.parts.filter((part) => delimiterOf(part) === delimiter).map(textOf)),
      ]),
    );
    const parts = gathered.parts.map((part) => ({
      ...part,
      spelling: chooseSpelling(
        part,
        tables[part.table],
        [inFiles[part.table], inColumn.get(delimiterOf(part)) as Proof],
        isNumber,
      ),
    }));
    const evidence = noEvidence();
    for (const part of parts) addEvidence(evidence, asSpelled(part.evidence, part.spelling));

    const amounts = isNumber ? amountsFor(declaration, parts) : undefined;
    const inference = declaration
      ? { field: withAmounts(new Field(name, declaration.type, true), amounts), reason: 'declared' }
      : infer
        ? (asNoted(name, parts, isJson) ?? inferField(name, evidence, rules))
        : { field: new Field<DataType>(name, new Utf8(), true), reason: 'infer is false' };
    return {
      ...inference,
      isDeclared: declaration !== undefined || inference.reason === AS_NOTED,
      parts,
      evidence,
    };
  });
}

/** Gives a column that only mended files have the type that it had in their original, which their few rows may not show. */
function asNoted(name: string, parts: readonly NamedEvidence[], isJson = false): Inference | undefined {
  const [noted = '', ...others] = new Set(parts.map((part) => part.noted?.type));
  const isText = name === PROBLEMS_COLUMN || noted === 'json';
  const type = isText ? new Utf8() : typeNamed(noted);
  if (!type || others.length > 0) return undefined;
  const field = new Field<DataType>(name, type, true);
  return { field: noted === 'json' && isJson ? withTag(field, 'json') : field, reason: AS_NOTED };
}

/**
 * Returns the evidence that can show a column's spelling. In a format with types of its own, only the strings
 * can.
 */
function textOf({ name, evidence }: NamedEvidence): NamedEvidence {
  return { name, evidence: evidence.strings ?? evidence };
}
