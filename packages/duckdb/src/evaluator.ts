// One failing value fails a whole statement in DuckDB. So an expression runs as try({value: …}), where a null struct is
// a failure and a null value is not. try() refuses volatile functions and lets some errors through, and the rows are
// then halved until the failing ones are found.
import { type Data, type DataType, type Field, Schema, type Table, vectorFromArray } from 'apache-arrow';
import { type Chunk, fieldsOf, piecesOf, textsOf, toText } from '@rowmill/columns';
import { joinedChunk, nullCountOf, sliceChunk, takeData, validityOf } from '@rowmill/columns/internal';
import { type Finding, quoted, type Rejection } from '@rowmill/core';
import { BoundExpression, type Manner } from './bound-expression.js';
import type { Parameters } from './options.js';
import { DuckDbError, type Session } from './session.js';
import { explained, namedColumns } from './sql/binding.js';
import { isOverflow, OVERFLOW } from './sql/overflows.js';
import type { Statement } from './sql/parse.js';
import { nonFiniteRows } from './values/non-finite.js';
import { UnfitValue } from './values/types.js';

/** try() gives no reason, and asking for one takes a statement for the row. */
const MOST_REASONS = 100;
const MOST_VALUES_SHOWN = 4;

/** Takes a row for which an expression has no value. */
export type Fail = (row: number, problem: Rejection) => void;

/** Computes one expression for the batches of one run. */
export class Evaluator {
  #manner: Manner = 'lenient';
  /** Why the expression failed, by the values that it was given. */
  readonly #reasons = new Map<string, string | undefined>();

  /** @param inputs The columns that the expression names, which alone cross to DuckDB. */
  private constructor(
    private readonly expression: BoundExpression,
    private readonly title: string,
    private readonly indices: readonly number[],
    readonly inputs: readonly Field<DataType>[],
  ) {}

  /** Binds an expression to the columns, and fails if it doesn't suit them. Evaluators may share a session. */
  static async open(
    session: Session,
    statement: Statement,
    parameters: Parameters,
    schema: Schema,
    name: string,
  ): Promise<Evaluator> {
    const indices = namedColumns(statement, schema);
    const inputs = indices.map((index) => fieldsOf(schema)[index]);
    const expression = new BoundExpression(session, statement, parameters, inputs);
    await expression.bind(name).catch((error: unknown) => {
      throw explained(error, statement, schema.fields);
    });
    return new Evaluator(expression, statement.title, indices, inputs);
  }

  get field(): Field<DataType> {
    return this.expression.field;
  }

  /** As `BoundExpression.sql`. */
  get sql(): string {
    return this.expression.sql;
  }

  check(): Promise<Finding | undefined> {
    return this.expression.check();
  }

  /** Gives the values for each chunk of a table. A row that is passed to `fail` has a null. */
  async evaluate(table: Table, fail: Fail): Promise<Data[]> {
    const pieces = [...piecesOf(table, this.indices)];
    if (pieces.length === 0) return [];
    const failures = new Map<number, string | undefined>();
    const values = await this.#valuesOf(pieces, 0, failures, this.#manner);
    if (failures.size > 0) this.#manner = 'wary';
    for (const { first, length, columns } of pieces) {
      const made = nonFiniteRows(values.slice(first, length));
      // An infinity or a NaN that the row brought along is no overflow.
      const given = new Set(made.length > 0 ? columns.flatMap(nonFiniteRows) : []);
      for (const row of made)
        if (!given.has(row)) failures.set(first + row, 'the result is not a finite number');
    }
    const failed = [...failures.keys()].sort((a, b) => a - b);
    for (const { first, length, columns } of failed.length > 0 ? pieces : []) {
      const rows = failed.filter((row) => row >= first && row < first + length);
      await this.#report(rows, { length, columns }, first, failures, fail);
    }
    return pieces.map(({ first, length }) => values.slice(first, length));
  }

  /** Gives the values as `evaluate` does, or undefined if some row may have failed. It doesn't look for that row. */
  async attempt(table: Table): Promise<Data[] | undefined> {
    const pieces = [...piecesOf(table, this.indices)];
    const outcomes = await this.expression
      .run(pieces, 'strict')
      .catch((error: unknown) => void reasonIn(error));
    if (!outcomes || nonFiniteRows(outcomes).length > 0) return undefined;
    return pieces.map(({ first, length }) => outcomes.children[0].slice(first, length));
  }

  /** @param failures Gets each failing row, counted from `first`, with its reason if that is known. */
  async #valuesOf(
    pieces: readonly Chunk[],
    first: number,
    failures: Map<number, string | undefined>,
    manner: Manner = 'lenient',
  ): Promise<Data> {
    const length = pieces.reduce((sum, piece) => sum + piece.length, 0);
    try {
      const outcomes = await this.expression.run(pieces, manner);
      const isValid = validityOf(outcomes);
      for (let row = nullCountOf(outcomes) > 0 ? 0 : length; row < length; row++)
        if (!isValid(row)) failures.set(first + row, undefined);
      return outcomes.children[0];
    } catch (error) {
      const reason = reasonIn(error);
      if (manner === 'wary') return this.#valuesOf(pieces, first, failures);
      if (length === 1) {
        failures.set(first, reason);
        return vectorFromArray([null], this.field.type).data[0];
      }
    }
    const middle = length >> 1;
    const parts =
      pieces.length > 1 ? pieces : [sliceChunk(pieces[0], 0, middle), sliceChunk(pieces[0], middle, length)];
    const chunks: Chunk[] = [];
    for (const part of parts) {
      chunks.push({ length: part.length, columns: [await this.#valuesOf([part], first, failures)] });
      first += part.length;
    }
    return joinedChunk(new Schema([this.field]), chunks).columns[0];
  }

  async #report(
    rows: readonly number[],
    piece: Chunk,
    first: number,
    failures: ReadonlyMap<number, string | undefined>,
    fail: Fail,
  ): Promise<void> {
    const own = Uint32Array.from(rows, (row) => row - first);
    const texts = this.inputs.map((field, at) => textsOf(toText(field, takeData(piece.columns[at], own))));
    const quotes = this.inputs.map(({ name }) => name);
    for (const [at, row] of rows.entries()) {
      const given = texts.map((column) => column[at]);
      const reason = failures.get(row) ?? (await this.#reasonFor(JSON.stringify(given), piece, own[at]));
      const shown = given
        .slice(0, MOST_VALUES_SHOWN)
        .map((text, index) => `${quotes[index]} is ${text === null ? 'null' : quoted(text)}`);
      const where = shown.length > 0 ? ` where ${shown.join(' and ')}` : '';
      const message = `${this.title} fails${where}${reason ? `: ${reason}` : ''}`;
      fail(row, { code: 'PROCESSOR_FAILED', message, quotes });
    }
  }

  async #reasonFor(given: string, piece: Chunk, row: number): Promise<string | undefined> {
    if (!this.#reasons.has(given) && this.#reasons.size < MOST_REASONS) {
      const reason = await this.expression
        .run([sliceChunk(piece, row, row + 1)], 'strict')
        .then(() => undefined, reasonIn);
      this.#reasons.set(given, reason);
    }
    return this.#reasons.get(given);
  }
}

/** Says why some row has no value, and throws any error that is no fault of the rows. */
function reasonIn(error: unknown): string {
  const isOfRow = error instanceof UnfitValue || (error instanceof DuckDbError && error.kind !== 'FATAL');
  if (!isOfRow) throw error;
  return isOverflow(error) ? OVERFLOW : error.message.slice(0, 300);
}
