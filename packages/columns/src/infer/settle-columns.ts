import { type DataType, Field, Schema, Utf8 } from 'apache-arrow';
import { counted, type Profile, type ReadContext, ReaderError, type ReadPlan } from '@rowmill/core';
import { leavesOf } from '../arrow/leaves.js';
import { type Spelling, withSpelling } from '../text/spelling.js';
import { asSpelled } from './as-spelled.js';
import { chooseSpelling, type GivenSpelling, proofIn } from './choose-spelling.js';
import { addEvidence, type ColumnEvidence, noEvidence } from './evidence.js';
import { type Inference, inferField } from './infer-field.js';
import { withMark } from '../arrow/field-marks.js';

/** What a first pass over one file showed of its columns. It is the `evidence` of a reader's `Profile`. */
export interface TableEvidence extends GivenSpelling {
  readonly file: string;
  readonly columns: readonly { readonly name: string; readonly evidence: ColumnEvidence }[];
  /** With false, every column that is not declared is text. */
  readonly infer?: boolean;
  readonly emptyIsNull?: boolean;
  readonly hasNullValues?: boolean;
  readonly commaSeparates?: boolean;
  readonly isJson?: boolean;
}

interface Merged {
  readonly declaredType?: DataType;
  /** As each file has it, and all of them in their own spellings. */
  readonly parts: ColumnEvidence[];
  readonly whole: ColumnEvidence;
}

/**
 * Gives the columns of one name the same type in all the files, from every value in them, and reports what
 * kept a column from having one. Each file's plan has its own columns, in its own order and spelling.
 */
export function settleColumns(profiles: readonly Profile[], context: ReadContext): ReadPlan[] {
  const tables = profiles.map(({ evidence }) => evidence as TableEvidence);
  const merged = new Map<string, Merged>();
  const keys = tables.map(({ columns }) => {
    const declared = context.declared?.match(columns.map(({ name }) => name)) ?? [];
    return columns.map(({ name, evidence }, index) => {
      const key = declared[index]?.name ?? name;
      const column = merged.get(key) ?? {
        declaredType: declared[index]?.type,
        parts: [],
        whole: noEvidence(),
      };
      merged.set(key, column);
      column.parts.push(evidence.strings ?? evidence);
      return key;
    });
  });

  const inAllFiles = new Map([...merged].map(([key, { parts }]) => [key, proofIn(parts)]));
  const spellings = tables.map((table, at) => {
    const inFile = proofIn(table.columns.map(({ evidence }) => evidence.strings ?? evidence));
    return table.columns.map(({ evidence }, index) => {
      const key = keys[at][index];
      const spelling = chooseSpelling(
        evidence,
        table,
        [inFile, inAllFiles.get(key) ?? inFile],
        table.commaSeparates,
      );
      addEvidence((merged.get(key) as Merged).whole, asSpelled(evidence, spelling));
      return spelling;
    });
  });

  const [{ file, infer = true, isJson }] = tables;
  const rules = {
    isJson,
    emptyIsNull: tables.every((table) => table.emptyIsNull),
    files: tables.map((table) => table.file),
  };
  const inferred = new Map(
    [...merged].map(([key, { declaredType, whole }]): [string, Inference] => {
      if (declaredType) return [key, { field: new Field(key, declaredType, true), reason: 'declared' }];
      return [
        key,
        infer
          ? inferField(key, whole, rules)
          : { field: new Field(key, new Utf8(), true), reason: 'infer is false' },
      ];
    }),
  );
  refuseTooMany([...inferred.values()], file, context);
  for (const { warning } of inferred.values())
    if (warning) context.report({ severity: 'warning', ...warning });
  context.explain?.({
    options: {
      ...agreed(profiles.map(({ guesses }) => guesses)),
      ...guessedSpelling(tables, spellings.flat()),
    },
    reasons: new Map([...inferred].map(([key, { reason }]) => [key, reason])),
  });

  return tables.map(({ columns, hasNullValues }, at) => {
    const fields = columns.map(({ name }, index) => {
      const field = withSpelling(
        (inferred.get(keys[at][index]) as Inference).field.clone({ name }),
        spellings[at][index],
      );
      return hasNullValues ? withMark(field, 'ownNulls') : field;
    });
    return { layout: profiles[at].layout, schema: new Schema(fields) };
  });
}

function refuseTooMany(inferred: readonly Inference[], file: string, { limits }: ReadContext): void {
  if (inferred.reduce((sum, { field }) => sum + leavesOf(field).length, 0) <= limits.columns) return;
  const message = `the table has more than the limit of ${counted(limits.columns, 'column')}`;
  throw new ReaderError('LIMIT_EXCEEDED', message, { file });
}

/** The options that have one value wherever they have any. */
function agreed(all: readonly Readonly<Record<string, unknown>>[]): Record<string, unknown> {
  const entries = all
    .flatMap((options) => Object.entries(options))
    .filter(([, value]) => value !== undefined);
  const values = new Map(entries);
  for (const [key, value] of entries) if (values.get(key) !== value) values.delete(key);
  return Object.fromEntries(values);
}

/** Only those that would read every column as it is read now. */
function guessedSpelling(
  tables: readonly TableEvidence[],
  spellings: readonly Spelling[],
): Record<string, unknown> {
  const columns = tables.flatMap((table) => table.columns.map(({ evidence }) => evidence));
  if (columns.some(({ strings }) => strings)) return {};
  const { marks } = proofIn(columns);
  const orders = new Set(spellings.flatMap(({ dateOrder }) => dateOrder ?? []));
  const doubts = columns.map((evidence, index) => asSpelled(evidence, spellings[index]).kinds);
  return {
    ...(marks.size === 1 && !doubts.some((kinds) => kinds.eitherMark) && { decimal_mark: [...marks][0] }),
    ...(orders.size === 1 && !doubts.some((kinds) => kinds.eitherOrder) && { date_order: [...orders][0] }),
  };
}
