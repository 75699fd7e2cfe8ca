import { type Data, type DataType, type Field, Schema, type Table } from 'apache-arrow';
import { fieldsOf, nameOfType, piecesOf, tableOf, textColumnOf, textsOf, toText } from '@rowmill/columns';
import { firstCurrencyIn, isNumeric, isText, withAmounts } from '@rowmill/columns/internal';
import { type CellFailure, convertColumn, gridOf } from '@rowmill/columns/text';
import type { Context, Rejection } from '@rowmill/core';
import { jsonNote, lastNote, type Notes } from '@rowmill/core/advanced';
import { type Column, foldCase } from './column.js';
import { readFormats } from './read-formats.js';
import { wordsFor } from './words.js';

type Read = (data: Data) => { data: Data; failures: CellFailure[] };

/**
 * Reads what people type into one run's declared columns, where the source has not done so: dates in their formats,
 * amounts, and allowed values in any letter case.
 */
export class TypedValues {
  readonly #notes?: Notes;
  /** The first currency that each column has had. */
  readonly #currencies: Map<string, string>;

  constructor(context: Context) {
    this.#notes = context.notes?.('currencies');
    this.#currencies = new Map(lastNote<[string, string][]>(this.#notes));
  }

  /** Converts those columns of a table, and calls `fail` for each value that doesn't fit or is rounded. */
  read(
    table: Table,
    columns: readonly (Column | undefined)[],
    fail: (row: number, problem: Rejection) => void,
  ): Table {
    const fields = fieldsOf(table.schema);
    const readers = columns.map((column, index) => column && this.#readerOf(column, fields[index]));
    if (!readers.some(Boolean)) return table;
    const chunks = Array.from(piecesOf(table), ({ first, length, columns: given }) => ({
      length,
      columns: given.map((data, index) => {
        const result = readers[index]?.(data);
        for (const failure of result?.failures ?? []) fail(first + failure.index, failure.problem);
        return result?.data ?? data;
      }),
    }));
    const typed = fields.map((field, index) => {
      const type = readers[index] && columns[index]?.type;
      return type ? field.clone({ type, metadata: isNumeric(type) ? new Map() : field.metadata }) : field;
    });
    return tableOf(new Schema(typed), chunks);
  }

  #readerOf(column: Column, field: Field<DataType>): Read | undefined {
    if (column.formats.length > 0)
      return isText(field.type) ? (data) => readFormats(column, field, data) : undefined;
    if (column.options.ignoreCase) return (data) => respelled(column, toText(field, data));
    const isConverted = isNumeric(column.type) && nameOfType(column.type) !== nameOfType(field.type);
    return isConverted ? (data) => this.#readNumbers(column, field, data) : undefined;
  }

  #readNumbers(column: Column, field: Field<DataType>, data: Data): ReturnType<Read> {
    const { name, type, options } = column;
    const currency = this.#currencies.get(name);
    const amounts = {
      currency,
      isPercent: options.format !== undefined && isText(field.type),
      round: options.round,
    };
    const result = convertColumn(withAmounts(field, amounts), data, type, { nullValues: [] });
    const unread = currency ? [] : result.failures.map(({ problem }) => problem.value ?? '');
    const first = unread.length > 0 && firstCurrencyIn(gridOf(unread));
    if (first) {
      this.#currencies.set(name, first);
      this.#notes?.add(jsonNote([...this.#currencies]));
      return this.#readNumbers(column, field, data);
    }
    const worded = (problem: Rejection) =>
      problem.code === 'CONVERSION_FAILED'
        ? { ...problem, ...wordsFor(column, problem.problem ?? '', problem.hint) }
        : problem;
    return {
      ...result,
      failures: result.failures.map(({ index, problem }) => ({ index, problem: worded(problem) })),
    };
  }
}

function respelled({ options }: Column, data: Data): ReturnType<Read> {
  const spellings = new Map(options.oneOf?.map((value) => [foldCase(String(value)), String(value)]));
  const allowed = new Set(spellings.values());
  const texts = textsOf(data).map((text) =>
    text === null || allowed.has(text) ? text : (spellings.get(foldCase(text)) ?? text),
  );
  return { data: textColumnOf(texts), failures: [] };
}
