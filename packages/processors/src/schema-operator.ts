import type { DataType, Field } from 'apache-arrow';
import { type RowRecord, take, toRecords } from '@rowmill/columns';
import type { Batch, Context, Operator } from '@rowmill/core';
import { parseRecord, type StandardSchema, thrownBy } from '@rowmill/core/advanced';
import { mappedBatch, needsType } from './mapped-batch.js';

const WHO = 'the schema';

/**
 * Replaces each row of one run with a Standard Schema's output. A schema can't list its output's keys, so the columns are
 * the keys of the first output, and the declared ones.
 */
export class SchemaOperator implements Operator {
  #names?: ReadonlySet<string>;

  constructor(
    private readonly schema: StandardSchema,
    private readonly declared: ReadonlyMap<string, Field<DataType>>,
  ) {}

  get guessesColumns(): boolean {
    return this.#names === undefined;
  }

  async process(batch: Batch, context: Context): Promise<Batch> {
    const rows: number[] = [];
    const results: RowRecord[] = [];
    for (const [row, record] of toRecords(batch.table).entries()) {
      const { output, rejections } = await this.#parse(record);
      for (const rejection of rejections) context.reject(batch, row, rejection);
      if (!output) continue;
      const result: RowRecord = { ...output };
      this.#names ??= new Set([...Object.keys(result), ...this.declared.keys()]);
      this.#refuseUntyped(record, result);
      results.push(result);
      rows.push(row);
    }
    const names = this.#names ?? new Set([...(batch.schema.names as string[]), ...this.declared.keys()]);
    const mapped = { kept: take(batch, Uint32Array.from(rows)), results };
    return mappedBatch(mapped, [...names], this.declared, WHO, context);
  }

  async #parse(record: RowRecord): ReturnType<typeof parseRecord> {
    try {
      const parsed = await parseRecord(this.schema, record);
      if (
        parsed.rejections.length === 0 &&
        (typeof parsed.output !== 'object' || Array.isArray(parsed.output))
      )
        throw new TypeError('its output must be a record, or null to drop the row');
      return parsed;
    } catch (error) {
      return { rejections: [thrownBy(WHO, error)] };
    }
  }

  #refuseUntyped(record: RowRecord, result: RowRecord): void {
    for (const name of Object.keys(result)) {
      if (this.declared.has(name)) continue;
      if (!Object.hasOwn(record, name) || !this.#names?.has(name)) throw needsType(name, `${WHO} adds`);
      // A column keeps its type, which would turn a number that the schema made of some text back into text.
      const [before, after] = [kindOf(record[name]), kindOf(result[name])];
      if (before && after && before !== after) throw needsType(name, `${WHO} changes the type of`);
    }
  }
}

function kindOf(value: unknown): string | undefined {
  if (value === null || value === undefined) return undefined;
  return typeof value === 'bigint' ? 'number' : typeof value;
}
